import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  builder: {},
  worker: { format: 'es' },
  environments: {
    client: { build: { outDir: 'dist/page', assetsInlineLimit: 0, modulePreload: { polyfill: false } } },
    library: {
      consumer: 'client',
      build: { outDir: 'dist/lib', copyPublicDir: false, minify: false, lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' } },
    },
    command: {
      consumer: 'server',
      resolve: { noExternal: true, external: ['@grpc/grpc-js', '@grpc/proto-loader', 'google-auth-library'] },
      build: { outDir: 'dist/cli', copyPublicDir: false, target: 'node20', rolldownOptions: { input: { keyspan: 'src/cli/main.ts' } } },
    },
  },
  test: { include: ['src/**/*.test.ts', 'e2e/node/**/*.test.ts'], testTimeout: 60_000 },
});
