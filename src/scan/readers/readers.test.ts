import { describe, expect, test } from 'vitest';
import { normaliseText } from '../../core/base/lines.ts';
import { route } from '../../document/router.ts';
import { explain } from '../../index.ts';
import { REGIONS, SAMPLE_PASTES, SCAN_PASTES, SPLITS } from '../../testing/pastes.ts';

const fieldFor = (text) => route(normaliseText(text), { tab: null, shown: [] })?.slot.field;

const LOG_PREFIX = '2026-03-04 05:06:07,089 INFO  com.example.Job [] - ';

const DRESSINGS = {
  clean: (text) => text,
  'CRLF and a BOM': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}\r\n`,
  'fences and prose': (text) => `Here it is:\n\n\`\`\`text\n${text}\n\`\`\`\nThanks`,
  'a log prefix': (text) => `\n${LOG_PREFIX}${text}`,
};

describe.each(Object.entries(DRESSINGS))('%s', (name, dress) => {
  test.each(
    SCAN_PASTES.filter(([, text]) => name !== 'a log prefix' || !/^(?:source:|Flink SQL>|\$ |\[INFO|\d)/.test(text)),
  )('%s (%#)', async (format, text, read) => {
    const report = await explain({ source: dress(text) });
    expect(report.findings.filter(({ severity }) => severity !== 'note')).toEqual([]);
    expect([report.format, report.read, fieldFor(dress(text))]).toEqual([format, read, 'source']);
  });

  test.each(SAMPLE_PASTES)('samples (%#)', async (samples) => {
    const { splits } = await explain({ source: '(*, *)', samples: dress(samples) });
    expect(splits.map(({ range, estimatedBytes }) => [range, estimatedBytes])).toEqual([
      ['(*, g)', '800'],
      ['[g, p)', '700'],
      ['[p, *)', null],
    ]);
    expect(fieldFor(dress(samples))).toBe('samples');
  });
});

test.each([
  [REGIONS, ['(*, a | b)', '[a | b, *)'], '2097152'],
  [SPLITS, ['(*, xff)', '[xff, \\x80)', '[\\x80, \\xfd)', '[\\xfd, *)'], null],
  ['a|20260301\nb|20260302', ['(*, a|20260301)', '[a|20260301, b|20260302)', '[b|20260302, *)'], null],
])('other samples (%#)', async (samples, ranges, firstSize) => {
  const { splits } = await explain({ source: '(*, *)', samples });
  expect([splits.map(({ range }) => range), splits[0].estimatedBytes]).toEqual([ranges, firstSize]);
});

test.each([
  ['.prefix(tenant + "#")', /“tenant” needs a value/],
  ['.prefix("a" + id)', /“id” needs a value/],
  ['var b = BigtableSource.builder(); prefixes.forEach(b::prefix);', /“prefixes” needs a value/],
  ['{"rowKeys": ["YQ=="], "rowRange": []}', /found “rowRange”/],
  ['scan \'t\', {STARTROW => "u#{id}"}', /interpolation/],
  ["scan 't', {STARTROW => start}", /“start”/],
  ["scan 't', {STARTROW => ‘a’}", /typographic quote/],
  ['cbt read t prefix="$TENANT#"', /“TENANT” needs a value/],
  ['cbt read t prefix=a start=b', /refuses a prefix/],
  ['{"rowRanges": [{"startKey": "YQ=="}]}', /found “startKey”/],
  ['{"rowKeys": [""]}', /empty row key/],
  ['plan the scan (ranges=[a, b), [c, d', /cut off/],
  ['hello there', /fits no format.*line 1, column \d.*Keyspan reads Flink SQL/],
  [`${LOG_PREFIX}Starting job`, /looked for .*RowRangeSplit.*MySqlSnapshotSplit/],
])('%s is reported, not guessed', async (source, message) => {
  expect(await explain({ source })).toMatchObject({
    read: [],
    findings: [{ severity: 'error', line: 1, message: expect.stringMatching(message) }],
  });
});

test.each([
  ['g,1.5', /digits only/],
  ['g,1\nh,1,500', /more fields/],
  ['g,1\na,b', /comma inside a key/],
])('the samples %j are ambiguous, and say why', async (samples, message) => {
  expect((await explain({ source: '(*, *)', samples })).findings).toMatchObject([
    { input: 'samples', message: expect.stringMatching(message) },
  ]);
});

test('a format can be chosen, and a wrong choice or no text is a finding', async () => {
  expect((await explain({ source: 'key =a', format: 'range-list' })).read).toEqual(['[=a, =a]']);
  for (const request of [
    { source: '[a, b)', format: 'cbt' },
    { source: '[a, b)', format: 'nope' },
    { source: null },
    { source: ' ' },
  ]) {
    expect((await explain(request)).findings).toMatchObject([{ code: 'syntax' }]);
  }
});
