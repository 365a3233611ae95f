import { spawnSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { whenLoaded } from '../../src/core/base/on-demand.ts';
import { formatKey } from '../../src/core/keys/escaped.ts';
import { compareKeys, explain } from '../../src/index.ts';
import { matcherOf } from '../../src/scan/patterns/matchers.ts';
import { pick } from '../../src/testing/layouts.ts';
import { randomKey, randomPattern } from '../../src/testing/patterns.ts';
import { random } from '../../src/testing/samples.ts';
import { findOnPath } from '../../.ci/chromium.mjs';
import { scratchFile } from '../support/command.ts';
import { EMULATOR, startEmulator } from '../support/emulator.ts';

const bytes = (key) => Buffer.from(key, 'latin1');

function randomFilter(next, depth = 0) {
  const inner = () => randomFilter(next, depth + 1);
  const kind = depth > 1 ? 'pattern' : pick(next, ['pattern', 'pattern', 'chain', 'interleave', 'condition']);
  if (kind === 'pattern')
    return { rowKeyRegexFilter: btoa(randomPattern(next, 'bigtable') + pick(next, ['', '\\C*'])) };
  if (kind === 'condition')
    return {
      condition: { predicateFilter: inner(), trueFilter: inner(), ...(next() < 0.5 && { falseFilter: inner() }) },
    };
  return { [kind]: { filters: [inner(), inner(), ...(kind === 'chain' ? [{ cellsPerRowLimitFilter: 1 }] : [])] } };
}

test.skipIf(!EMULATOR)('what is returned is what the emulator returns', async () => {
  const next = random(21);
  const keys = [...new Set(Array.from({ length: 400 }, () => randomKey(next)))].sort();
  const emulator = await startEmulator();
  try {
    await emulator.createTable(
      't',
      keys.map((key) => [bytes(key), { q: 'v' }]),
    );
    let returned = 0;
    for (let turn = 0; turn < 250; turn++) {
      const rangeOf = ([start, end]) => ({
        [pick(next, ['startKeyClosed', 'startKeyOpen'])]: btoa(start),
        [pick(next, ['endKeyClosed', 'endKeyOpen'])]: btoa(end),
      });
      const rowRanges = Array.from({ length: turn % 3 }, () =>
        rangeOf([pick(next, keys), `${pick(next, keys)}\x01`].sort(compareKeys)),
      );
      const request = { rows: { rowRanges }, filter: randomFilter(next) };
      const source = JSON.stringify({ tableName: 'projects/p/instances/i/tables/t', ...request });
      const report = await explain({ source, keys: keys.map(formatKey) });
      const real = await emulator.readKeys('t', request);
      expect(
        keys.filter((_, at) => report.keys[at].returned),
        source,
      ).toEqual(real);
      returned += real.length;
    }
    expect(returned).toBeGreaterThan(2000);
  } finally {
    await emulator.stop();
  }
});

const FINDER = `import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.regex.*;

public class Finder {
  static String text(String base64) { return new String(Base64.getDecoder().decode(base64), StandardCharsets.UTF_8); }

  public static void main(String[] arguments) {
    for (Scanner in = new Scanner(System.in); in.hasNextLine(); ) {
      String[] words = in.nextLine().split(" ");
      StringBuilder found = new StringBuilder();
      try {
        Pattern pattern = Pattern.compile(text(words[1]), Integer.parseInt(words[0]));
        for (int at = 2; at < words.length; at++) found.append(pattern.matcher(text(words[at])).find() ? 'y' : 'n');
      } catch (PatternSyntaxException refused) {
        found.append("refused");
      }
      System.out.println(found);
    }
  }
}`;

test.skipIf(!findOnPath('javac'))('a Java pattern finds what Java finds, or Keyspan cannot tell', async () => {
  const next = random(22);
  const cases = Array.from({ length: 2000 }, (_, at) => ({
    pattern: {
      syntax: 'java',
      source: randomPattern(next, 'java'),
      flags: { isDotAll: at % 3 > 0, ignoresCase: at % 7 === 0 },
    },
    keys: Array.from({ length: 30 }, () => randomKey(next)),
  }));
  const lineOf = ({ pattern: { source, flags }, keys }) =>
    [32 * flags.isDotAll + 2 * flags.ignoresCase, Buffer.from(source).toString('base64'), ...keys.map(btoa)].join(' ');
  const { stdout } = spawnSync('java', ['--source', '11', scratchFile(FINDER)], {
    input: cases.map(lineOf).join('\n'),
    encoding: 'utf8',
  });
  const real = stdout.trim().split('\n');
  const own = await whenLoaded(() =>
    cases.map(({ pattern, keys }) => keys.map((key) => matcherOf(pattern).matches?.(key) ?? null)),
  );
  const wrong = cases.flatMap(({ pattern, keys }, at) =>
    keys
      .filter((_, turn) => own[at][turn] !== null && real[at][turn] !== (own[at][turn] ? 'y' : 'n'))
      .map((key) => [pattern, key]),
  );
  expect(wrong.slice(0, 5)).toEqual([]);
  expect(own.flat().filter((truth) => truth !== null).length).toBeGreaterThan(0.8 * 30 * cases.length);
});
