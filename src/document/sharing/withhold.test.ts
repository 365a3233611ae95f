import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeMarkdown } from '../../scan/explain/export/markdown.ts';
import { loadCodeReaders } from '../../testing/code.ts';
import { PLANTED } from '../../testing/planted.ts';
import { explain } from '../explain.ts';
import { encodeFragment } from '../link.ts';
import { documentOf } from '../request.ts';
import { writeSavedPage } from '../saved-page.ts';
import { VIEWS } from '../views.ts';
import { shareable } from './share.ts';

await loadCodeReaders();

const RUNS = { seed: 22, numRuns: 6 };
const word = fc.stringMatching(/^[a-z0-9]{0,5}$/);
const plantings = fc.infiniteStream(fc.tuple(word, word).map(([before, after]) => `${before}PLANTED${after}`));
const planted = (source, words) => source.replaceAll('§', () => words.next().value);
const someOf = (names) =>
  fc.record(Object.fromEntries(names.map((name) => [name, fc.constantFrom('0', '1', 'k')])), { requiredKeys: [] });

test.each(PLANTED)(
  'no link, page, summary or finding holds what the answer does not need: $source',
  ({ source, values = [] }) => {
    const property = fc.property(plantings, someOf(values), (words, given) => {
      const whole = documentOf({
        source: planted(source, words),
        values: { ...given, UNUSED: 'PLANTED', X: 'PLANTED' },
      });
      const { document, texts } = shareable(whole);
      const view = VIEWS[whole.tab];
      const analysis = view.analyse(whole);
      const { findings } = analysis;
      const summary = writeMarkdown({
        verdict: view.verdict(analysis),
        comparison: null,
        read: [],
        readCount: 0,
        findings,
        link: null,
      });
      const page = writeSavedPage('<script></script></body>', document);
      expect(texts.filter(({ isWhollyWithheld }) => isWhollyWithheld)).toEqual([]);
      expect(
        `${texts.map(({ text }) => text).join('\n')}\n${page}\n${summary}\n${JSON.stringify(view.report(analysis))}`,
      ).not.toMatch(/PLANTED|77665544/);
    });
    fc.assert(property, RUNS);
  },
);

test.each(PLANTED)(
  'a link gives the sender’s report, also with values that are typed later: $source',
  async ({ source, values = [] }) => {
    const property = fc.asyncProperty(plantings, someOf(values), someOf(values), async (words, given, later) => {
      const text = planted(source, words);
      const { document } = shareable(documentOf({ source: text, values: given }));
      // A value that makes no difference yet does not travel.
      const sent = document.tab === 'scan' ? document.scan.values : {};
      expect(await explain({ source: `#${encodeFragment(document)}`, values: { ...given, ...later } })).toEqual(
        await explain({ source: text, values: { ...given, ...later } }),
      );
      expect((await explain({ source: text, values: sent })).read).toEqual(
        (await explain({ source: text, values: given })).read,
      );
      expect(shareable(document).document).toEqual(document);
    });
    await fc.assert(property, RUNS);
  },
);
