import { attempt, collapse, refusal, type Diagnostic } from '../core/base/finding.ts';
import { quote } from '../core/base/words.ts';
import { ENCODING, RANGE_OPTIONS, type OptionEntry } from './option-entry.ts';

export interface ScanSettings {
  readonly project?: string;
  readonly instance?: string;
  readonly table?: string;
  readonly appProfile?: string;
  readonly parallelism?: number;
  readonly keyEncoding?: 'UTF8' | 'BASE64';
  readonly rejectsTrailingBytes?: boolean;
  readonly nullLiteral?: string;
  readonly isChangeStream?: boolean;
}

/** Whether Keyspan reads an option's value. It goes by the end of the name, which may be nested or have an outer name before it. */
export function isTakenOption(name: string): boolean {
  return /(?:^|[._])(?:connector(?:\.type)?|project|instance|table|row[._-](?:prefix|range|key-encoding)[\w.-]*|(?:start|end)-(?:open|closed)|mode|parallelism|app-profile-id|trailing-bytes|null-string-literal|lookup\.cache|runtime-mode|dynamic-table-options\.enabled)$/i.test(
    name,
  );
}

/** The options that are not ranges. A later entry overrides an earlier one of the same name. */
export function readSettings(options: ReadonlyMap<string, OptionEntry>, diagnostics: Diagnostic[]): ScanSettings {
  const isChangeStream = namesChangeStream(options.get('scan.mode')?.value);
  diagnostics.push(...(isChangeStream ? refusedByChangeStream : refusedByBoundedScan)([...options.values()]));

  const value = (name: string): string | undefined => options.get(name)?.value;
  const oneOf = <T extends string>(name: string, allowed: readonly T[]): T | undefined => {
    const entry = options.get(name);
    const match = allowed.find((each) => each.toUpperCase() === entry?.value.toUpperCase());
    if (entry && !match) {
      diagnostics.push(
        refusal(`${name} cannot be ${quote(entry.value)}`, entry.valueSpan, `It is ${allowed.join(' or ')}.`)
          .diagnostic,
      );
    }
    return match;
  };
  oneOf('scan.mode', ['bounded', 'change-stream']);
  return {
    isChangeStream,
    project: value('project'),
    instance: value('instance'),
    table: value('table'),
    appProfile: value('scan.app-profile-id'),
    parallelism: attempt(diagnostics, () => parallelismOf(options.get('scan.parallelism'))),
    keyEncoding: oneOf(ENCODING, ['UTF8', 'BASE64']) ?? 'UTF8',
    rejectsTrailingBytes: oneOf('decode.trailing-bytes', ['ignore', 'reject']) === 'reject',
    nullLiteral: value('null-string-literal'),
  };
}

function parallelismOf(entry: OptionEntry | undefined): number | undefined {
  if (!entry) return undefined;
  if (/^\+?\d{1,9}$/.test(entry.value) && Number(entry.value) > 0) return Number(entry.value);
  throw refusal(
    `scan.parallelism cannot be ${quote(entry.value)}`,
    entry.valueSpan,
    'It is a number of subtasks, from 1.',
  );
}

export function namesChangeStream(mode: string | undefined): boolean {
  return mode?.toLowerCase() === 'change-stream';
}

function refusedByChangeStream(entries: readonly OptionEntry[]): Diagnostic[] {
  const isRefused = ({ name }: OptionEntry): boolean =>
    RANGE_OPTIONS.includes(name) ||
    ['null-string-literal', 'emulator-endpoint'].includes(name) ||
    name.startsWith('lookup.');
  return collapse(entries.filter(isRefused), (entry) => ({
    code: 'refused',
    title: `A change stream does not accept ${entry.name}`,
    detail:
      entry.name === 'emulator-endpoint'
        ? 'The emulator has no change streams.'
        : 'It follows every key of the table. Remove the option, and filter in the query.',
    span: entry,
  }));
}

export const CHANGE_STREAM_OPTIONS = [
  'startup.mode',
  'startup.timestamp-millis',
  'resume-fallback.mode',
  'resume-fallback.timestamp-millis',
  'end-timestamp-millis',
  'max-concurrent-streams-per-subtask',
  'change-stream.changelog-mode',
  'change-stream.selected-cell.family',
  'change-stream.selected-cell.qualifier-base64',
  'change-stream.selected-cell.source-cluster-id',
].map((name) => `scan.${name}`);

function refusedByBoundedScan(entries: readonly OptionEntry[]): Diagnostic[] {
  return collapse(
    entries.filter(({ name }) => CHANGE_STREAM_OPTIONS.includes(name)),
    (entry) => ({
      code: 'refused',
      title: `A bounded scan does not accept ${entry.name}`,
      detail: 'Remove the option, or set scan.mode to change-stream.',
      span: entry,
    }),
  );
}
