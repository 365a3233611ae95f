import type { Span } from '../core/base/finding.ts';
import type { Key } from '../core/keys/key.ts';
import type { SqlType } from '../core/sql/tree.ts';
import type { RawCell } from '../tables/rows/model.ts';

/** Some bytes, and what their column's type makes of them. */
export interface Decoded extends Span, Pick<RawCell, 'notStored'> {
  readonly bytes: Key;
  /** Null for SQL NULL. Undefined without a type, or after a failure. */
  readonly value: string | null | undefined;
  readonly failure: string | undefined;
  /** Set when it failed only for being too large, and a wider DECIMAL would hold it. */
  readonly hasWiderType?: boolean;
  /** Whether the real bytes cannot be known, so that nothing can be said of them. */
  readonly isUnknown?: true;
  /** The value that it has if a terminal's padding hid a space at its end. */
  readonly ifPadded?: string;
}

export interface CellGuess {
  /** Undefined when the column's type cannot read it. */
  readonly value: string | undefined;
  /** Set for a value that is unlike its column's others: how. */
  readonly oddity?: string;
}

export interface DecodedCell extends Decoded {
  readonly raw: RawCell;
  readonly column: string;
  /** Flink reads only the newest version of a cell. */
  readonly isOlder: boolean;
  /** Only where no type is declared. */
  readonly guess: CellGuess | undefined;
}

/** What Flink would read from one column, or from the distinct row keys. */
export interface ColumnReads {
  readonly column: string;
  readonly type: SqlType | undefined;
  readonly reads: readonly Decoded[];
}
