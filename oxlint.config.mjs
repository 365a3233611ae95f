const VIEWS = ['scan', 'decode', 'chunks', 'design'];

/** The folders of `src` by where they run. A folder imports only from those before it, and no view from another. */
const PLACES = {
  anywhere: ['core', 'text', 'code', 'flink', 'layout', 'tables', 'picture', ...VIEWS, 'document', 'api'],
  browser: ['app'],
  node: ['proxy', 'cli', 'packaging'],
};

/** The same order inside a folder. */
const INNER_ORDER = {
  scan: ['model', 'patterns', 'stream', 'readers', 'analysis', 'explain', 'edit'],
  'scan/readers': ['templates', 'flink', 'hbase', 'option-files', 'cbt', 'row-set', 'clients'],
};

const PACKAGES = { browser: 'react|zustand|@codemirror|idb', node: 'node:' };

const FOLDERS = Object.entries(PLACES).flatMap(([place, folders]) => folders.map((folder) => ({ folder, place })));

function barredFor({ folder, place }, at) {
  const isOutOfReach = (other, otherAt) => otherAt > at || (other.place !== 'anywhere' && other.place !== place);
  const otherViews = VIEWS.includes(folder) ? VIEWS.filter((view) => view !== folder) : [];
  return [...FOLDERS.filter(isOutOfReach).map((other) => other.folder), ...otherViews, 'testing'];
}

/** A later override replaces an earlier one's patterns, so each inner folder repeats those of its parents. */
function rulesOf(path, place, patterns) {
  const rules = {
    'no-restricted-imports': ['error', { patterns }],
    'no-restricted-globals': place === 'node' ? 'off' : ['error', 'process', 'Buffer'],
  };
  const inner = (INNER_ORDER[path] ?? []).flatMap((name, at, all) => {
    const later = all.slice(at + 1);
    return rulesOf(`${path}/${name}`, place, later.length > 0 ? [...patterns, barring(later)] : patterns);
  });
  return [{ files: [`src/${path}/**`], rules }, ...inner];
}

function barring(folders, depth = '+') {
  return {
    regex: `^(\\.\\./)${depth}(${folders.join('|')})/`,
    message: 'This import goes against the order of folders.',
  };
}

function folderRules({ folder, place }, at) {
  const packages = Object.entries(PACKAGES).flatMap(([other, pattern]) => (other === place ? [] : [pattern]));
  const patterns = [
    barring(barredFor({ folder, place }, at)),
    { regex: `^(${packages.join('|')})`, message: 'This folder does not run there.' },
  ];
  const screens = (folder === 'app' ? VIEWS : []).flatMap((view) => {
    const others = VIEWS.filter((other) => other !== view);
    return rulesOf(`app/${view}`, place, [...patterns, barring(others, '{1}')]);
  });
  return [...rulesOf(folder, place, patterns), ...screens];
}

const testRules = {
  'no-restricted-imports': 'off',
  'no-restricted-globals': 'off',
  'typescript/explicit-function-return-type': 'off',
  'react/rules-of-hooks': 'off',
};

export default {
  plugins: ['typescript', 'unicorn', 'oxc', 'react', 'import'],
  categories: { correctness: 'error' },
  rules: {
    'typescript/no-explicit-any': 'error',
    'typescript/explicit-function-return-type': ['error', { allowExpressions: true }],
    'typescript/no-misused-promises': 'error',
    eqeqeq: 'error',
    'react/rules-of-hooks': 'error',
    'import/no-cycle': ['error', { ignoreTypes: false }],
    'max-lines': ['error', { max: 400 }],
  },
  overrides: [
    ...FOLDERS.flatMap(folderRules),
    // An expression can hold a query, and a query holds expressions.
    { files: ['src/core/sql/{expressions,queries}.ts'], rules: { 'import/no-cycle': 'off' } },
    { files: ['e2e/**', '**/*.mjs'], rules: testRules },
    {
      files: ['src/**/*.test.ts', 'src/testing/**'],
      rules: {
        ...testRules,
        'no-restricted-imports': [
          'error',
          { patterns: [{ regex: '/e2e/', message: 'Shared test code is in src/testing.' }] },
        ],
      },
    },
  ],
};
