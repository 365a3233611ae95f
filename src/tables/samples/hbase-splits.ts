import { collapse, type Diagnostic } from '../../core/base/finding.ts';
import { checkCount, checkKeySize } from '../../core/base/limits.ts';
import { HEX_BYTES } from '../../core/keys/escaped.ts';
import type { Key } from '../../core/keys/key.ts';
import { FIT } from '../../text/detection.ts';
import { headOf } from '../../text/noise.ts';
import type { Passage } from '../../text/passages/passage.ts';
import { wordsOutside } from '../../text/passages/terminal.ts';
import { misreadBinary, toBytesBinary } from '../../text/quoting/hbase.ts';
import { unwrapped } from '../../text/quoting/piped-hbase.ts';
import { RUBY_LIST, rubyString, withoutShellPrompts } from '../../text/quoting/ruby.ts';
import { Scanner } from '../../text/scanner.ts';
import { listEditor } from './edit.ts';
import type { SamplesFormat, SourcedSample } from './model.ts';

const SPLITS = /\bSPLITS['"]?\s*=>\s*\[/;

/** `SPLITS => […]` of a `create` command. After Ruby, the shell reads each string once more. */
export const hbaseSplits: SamplesFormat = {
  label: 'HBase SPLITS',
  fit: (text) => (SPLITS.test(headOf(text)) ? FIT.marked : FIT.none),
  read(paste) {
    const text = withoutShellPrompts(unwrapped(paste));
    const opening = SPLITS.exec(text)!;
    const scanner = new Scanner(text, /[ \t\n]+|#[^\n]*/y, opening.index + opening[0].length);
    const samples: SourcedSample[] = [];
    const misread: Diagnostic[] = [];
    while (!scanner.accept(']')) {
      const from = scanner.at;
      const literal = rubyString(scanner);
      if (literal === undefined) throw scanner.expected('a string literal');
      const sample = { key: toBytesBinary(literal), offsetBytes: null, from, to: scanner.taken };
      checkKeySize(sample.key.length, sample);
      samples.push(sample);
      checkCount(samples.length, 'samples');
      misread.push(...misreadBinary(literal, sample));
      if (!scanner.accept(',') && !scanner.sees(']')) throw scanner.expected('“,” or “]”');
    }
    const edit = listEditor(paste, samples, RUBY_LIST, writeHBaseSplit, opening.index + opening[0].length);
    // Undoing bash's escapes moves the list a little to the left.
    const list = { from: paste.search(SPLITS), to: paste.indexOf(']', scanner.taken - 1) + 1 };
    const unusedParts = (): Passage[] => wordsOutside(paste, [list]);
    return { samples, edit, unusedParts, label: hbaseSplits.label, diagnostics: collapse(misread, (first) => first) };
  },
};

/** Ruby leaves an escape in single quotes alone, and the shell's second reading makes the byte. */
export function writeHBaseSplit(key: Key): string {
  return `'${key.replace(/[^ -&(-[\]-z|~]/g, (byte) => `\\x${HEX_BYTES[byte.charCodeAt(0)]!.toUpperCase()}`)}'`;
}
