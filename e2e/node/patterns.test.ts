import { readdirSync, readFileSync } from 'node:fs';
import { analyse } from 'scslre';
import { parseAst } from 'vite';
import { expect, test, vi } from 'vitest';

/* No pattern of the source may take more than linear time, whether it is a literal or is put together from parts. */

const SOURCE = new URL('../../src/', import.meta.url);

const isSlow = (source, flags) => analyse({ source, flags }).reports.length > 0;

function literalsIn(node) {
  if (typeof node !== 'object' || node === null) return [];
  return node.regex ? [node.regex] : Object.values(node).flatMap(literalsIn);
}

test('the check knows an exponential pattern and a quadratic one', () => {
  expect([/^(?:#.*\s*)*x/, /\s*,/, /^\s*,/].map(({ source, flags }) => isSlow(source, flags))).toEqual([
    true,
    true,
    false,
  ]);
});

test('no literal pattern is slow', () => {
  const files = readdirSync(SOURCE, { recursive: true }).filter(
    (name) => /(?<!\.test|\.d)\.tsx?$/.test(name) && !name.startsWith('testing'),
  );
  const patterns = files.flatMap((file) => {
    const tree = parseAst(readFileSync(new URL(file, SOURCE), 'utf8'), { lang: file.endsWith('x') ? 'tsx' : 'ts' });
    return literalsIn(tree).map(({ pattern, flags }) => ({ file, pattern, flags }));
  });
  expect(patterns.length).toBeGreaterThan(1000);
  expect(
    patterns.filter(({ pattern, flags }) => isSlow(pattern, flags)).map(({ file, pattern }) => `${file} ${pattern}`),
  ).toEqual([]);
});

test('no pattern that the readers put together is slow', async () => {
  const built = new Set<RegExp>();
  const construct = (Pattern, args) => {
    const pattern = new Pattern(...args);
    if (new Error().stack.split('\n')[2].includes(SOURCE.pathname)) built.add(pattern);
    return pattern;
  };
  vi.stubGlobal('RegExp', new Proxy(RegExp, { construct }));
  const { explain } = await import('../../src/index.ts');
  await import('../../src/document/sharing/share.ts');
  const { PLANTED } = await import('../../src/testing/planted.ts');
  for (const { source } of PLANTED) await explain({ source });
  vi.unstubAllGlobals();
  const distinct = new Map([...built].map(({ source, flags }) => [source, flags]));
  expect(distinct.size).toBeGreaterThan(20);
  expect([...distinct].filter(([source, flags]) => isSlow(source, flags)).map(([source]) => source)).toEqual([]);
});
