import type { RowRange } from '../../core/ranges/range.ts';
import type { ScanSettings } from '../../flink/settings.ts';
import type { Layout } from '../../layout/layout.ts';
import type { NamedFormat } from '../../text/detection.ts';
import { GivenValues } from '../../text/needs.ts';
import type { Passage } from '../../text/passages/passage.ts';
import type { TextReading } from './reading.ts';
import type { RowKeyColumn } from './where.ts';

export interface ScanFormat extends NamedFormat {
  /** Throws an InputError where it cannot go on. `paste` is the text with its noise, such as a log's times. */
  read(text: string, given: GivenValues, paste: string, layout?: Layout): TextReading;
  /** What a link may withhold of a text that has given this reading. A log has none but its unused lines. */
  passagesIn?(this: void, text: string, reading: TextReading): Passage[];
  readonly exportAs?: LaneExport | readonly LaneExport[];
  /** The longest key that its store takes. Bigtable's when absent. */
  readonly keyLimit?: number;
  /** Whether each range has text of its own, so that the same text twice is a repeated line. */
  readonly dropsRepeats?: true;
  /** Whether its reader is fetched when first used. Telling where a text belongs must then do without it. */
  readonly isOnDemand?: true;
  /** Whether it prints what a job was given, as a log does, so that its keys are not spelt as the user wrote them. */
  readonly isOutput?: true;
  /** What it cannot say, as a sentence. */
  readonly limits?: string;
}

export interface LaneExport {
  readonly label: string;
  readonly extension: string;
  /** Most targets read the whole table when given no range. */
  readonly canSayNothing?: true;
  write(ranges: readonly RowRange[], context: ExportContext): string;
}

export interface ExportContext {
  readonly settings: ScanSettings;
  readonly keyColumn: RowKeyColumn | undefined;
  /** The key layout, if one is given or kept. */
  readonly layout?: string;
}
