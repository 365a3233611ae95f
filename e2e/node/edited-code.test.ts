import { describe, expect, test } from 'vitest';
import { formatRange } from '../../src/core/ranges/notation.ts';
import { loadCodeReaders } from '../../src/testing/code.ts';
import { offeredDrag } from '../../src/testing/drags.ts';
import { offeredFix } from '../../src/testing/fixes.ts';
import { canRun, runPrograms } from '../support/programs.ts';

/* Fixed and dragged code is compiled and run on each branch, and must ask for the right keys. */

await loadCodeReaders();

const r = String.raw;
const hbase = (parameters, body, fields = '') => `package jobs;

import org.apache.hadoop.hbase.client.*;
import org.apache.hadoop.hbase.filter.PrefixFilter;
${/Bytes\./.test(body + fields) ? 'import org.apache.hadoop.hbase.util.Bytes;' : '// Bytes.toBytes is not used here.'}

class Job {
  ${fields}
  static void run(Table table, ${parameters}) throws Exception {
    ${body}
    table.getScanner(scan);
  }
}`;
const bigtable = (parameters, body) => `package jobs;

import com.google.cloud.bigtable.data.v2.BigtableDataClient;
import com.google.cloud.bigtable.data.v2.models.Query;

class Job {
  static void run(BigtableDataClient client, ${parameters}) {
    ${body}
    client.readRows(query);
  }
}`;
const PAGING = hbase(
  'String user, String after',
  `Scan scan = new Scan().withStartRow(Bytes.toBytes(user));
    if (after != null) scan.withStartRow(Bytes.toBytes(after), false);
    scan.withStopRow(Bytes.toBytes(user + "~"));`,
);
const OPTIONAL = bigtable(
  'boolean all',
  `Query query = Query.create("t");
    if (!all) query.prefix("a");`,
);

/** `reads` has what the edited code must ask for, by the arguments of each run. */
const CASES = {
  java: [
    {
      name: 'a prefix keeps the paging',
      source: PAGING,
      values: { user: 'u', after: 'null' },
      fix: 'prefix-end',
      reads: { 'u null': '[u, v)', 'u u5': '(u5, v)', 'bob bob#2': '(bob#2, boc)' },
    },
    {
      name: 'a dragged end keeps the paging',
      source: PAGING,
      values: { user: 'u', after: 'u3' },
      drag: '(u3, u~) → (u3, u9)',
      reads: { 'u null': '[u, u9)', 'bob bob1': '(bob1, bob9)' },
    },
    {
      name: 'a literal tail serves both directions',
      source: hbase(
        'String user, boolean newestFirst',
        `Scan scan = new Scan().setReversed(newestFirst);
    if (newestFirst) scan.withStartRow(Bytes.toBytes(user + "#9")).withStopRow(Bytes.toBytes(user + "#"));
    else scan.withStartRow(Bytes.toBytes(user + "#")).withStopRow(Bytes.toBytes(user + "#~"));`,
      ),
      values: { user: 'u', newestFirst: 'false' },
      fix: 'prefix-end',
      reads: { 'x false': '[x#, x$)', 'x true': '(x#, x#9]' },
    },
    {
      name: 'a filter becomes the rows',
      source: hbase('String user', 'Scan scan = new Scan().setFilter(new PrefixFilter(user.getBytes()));'),
      values: { user: 'u' },
      fix: 'not-pushed',
      reads: { bob: '[bob, boc)' },
    },
    {
      name: 'bytes bring their import, though a comment names it',
      source: hbase('String unused', r`Scan scan = new Scan().withStartRow("\\x80".getBytes());`),
      fix: 'literal-escape',
      reads: { x: r`[\x80, *)` },
    },
    {
      name: 'a ByteString brings its import',
      source: bigtable('String unused', r`Query query = Query.create("t").range("\\x80", "\\x90");`),
      fix: 'literal-escape',
      reads: { x: r`[\x80, \x90)` },
    },
    {
      name: 'a ByteStringRange brings its import, and keeps the parameter',
      source: bigtable('String user', 'Query query = Query.create("t").range(user + "#a", user + "#m");'),
      values: { user: 'acme' },
      drag: '[acme#a, acme#m) → [acme#a, acme#p]',
      reads: { zed: '[zed#a, zed#p]' },
    },
    {
      name: 'a new range is written with the parameter',
      source: bigtable('String user', 'Query query = Query.create("t").prefix(user + "#a");'),
      values: { user: 'acme' },
      drag: '→ [acme#m, acme#p)',
      reads: { zed: '[zed#a, zed#b) [zed#m, zed#p)' },
    },
    {
      name: 'a new range does not narrow a path that reads everything',
      source: OPTIONAL,
      values: { all: 'false' },
      drag: '→ [m, p)',
      reads: { false: '[a, b) [m, p)', true: '(*, *)' },
    },
    {
      name: 'a shared constant is changed for all, or left alone, as the user chooses',
      source: hbase(
        'String unused',
        `table.put(new Put(Bytes.toBytes(LAST)));
    Scan scan = new Scan().withStartRow(Bytes.toBytes("u#")).withStopRow(Bytes.toBytes(LAST), true);`,
        'static final String LAST =\n      "u#9";',
      ),
      drag: '[u#, u#9] → [u#, u#5]',
      choice: 'Write the whole key here as a literal',
      reads: { x: '[u#, u#5]' },
      writes: ['u#9'],
    },
  ],
  python: [
    {
      name: 'a prefix keeps the paging',
      source: 'def run(table, user, after=None):\n    table.read_rows(after or f"{user}#", f"{user}#~")',
      values: { user: 'u', after: 'None' },
      fix: 'prefix-end',
      reads: { 'bob None': '[bob#, bob$)', 'bob bob#5': '[bob#5, bob$)' },
    },
    {
      name: 'a range brings its import',
      source:
        'from google.cloud.bigtable import data\n\ndef run(table, user):\n    table.read_rows(data.ReadRowsQuery(row_keys=[user]))',
      values: { user: 'bob' },
      drag: '→ [m, p)',
      reads: { al: '[al, al] [m, p)' },
    },
    {
      name: 'the last statement of a branch goes',
      source: `from google.cloud.bigtable.row_set import RowSet

def run(table, more):
    rows = RowSet()
    rows.add_row_range_with_prefix("a")
    if more:
        rows.add_row_key("ab")
    table.read_rows(row_set=rows)`,
      values: { more: 'true' },
      fix: 'overlap',
      reads: { true: '[a, b)', false: '[a, b)' },
    },
  ],
  javascript: [
    {
      name: 'a prefix keeps the paging',
      source:
        'exports.run = (table, user, after) => table.getRows({start: after ? after : `${user}#`, end: `${user}#~`});',
      values: { user: 'u', after: '' },
      fix: 'prefix-end',
      reads: { 'bob null': '[bob#, bob$)', 'bob bob#5': '[bob#5, bob$)' },
    },
    {
      name: 'a new range is written with the parameter',
      source: "exports.run = (table, user) => table.getRows({prefix: user + '#a'});",
      values: { user: 'acme' },
      drag: '→ [acme#m, acme#p)',
      reads: { zed: '[zed#a, zed#b) [zed#m, zed#p)' },
    },
  ],
};

function edited({ name, source, values, fix, drag, choice }) {
  const { why, texts, labels } = fix ? offeredFix({ source, values }, fix) : offeredDrag({ source, values }, drag);
  expect(why === null, `${name}: ${why}`).toBe(choice === undefined);
  return texts[choice ? labels.indexOf(choice) : 0];
}

describe.each(Object.keys(CASES))('in %s', (language) => {
  test.skipIf(!canRun(language))('edited code asks for the right keys on every branch', () => {
    const programs = CASES[language].map((each) => ({
      source: edited(each),
      calls: Object.keys(each.reads).map((args) => args.split(' ')),
    }));
    for (const [at, runs] of runPrograms(language, programs).entries()) {
      const { name, reads, writes = [] } = CASES[language][at];
      const asked = runs.map((run) => run.failure ?? run.reads.flat().map(formatRange).join(' '));
      expect.soft([asked, runs[0].writes], `${name}\n${programs[at].source}`).toEqual([Object.values(reads), writes]);
    }
  });
});
