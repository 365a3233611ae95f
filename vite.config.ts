import { defineConfig } from 'vitest/config';
import { bigtableDescriptor } from './src/packaging/descriptor-plugin.ts';
import { LICENCES_FILE, oneFile } from './src/packaging/one-file-plugin.ts';
import { pageSettings } from './src/packaging/page-plugin.ts';
import { embeddedWasm } from './src/packaging/wasm-plugin.ts';

const license = { fileName: LICENCES_FILE };

export default defineConfig({
  base: './',
  plugins: [pageSettings, oneFile, bigtableDescriptor, embeddedWasm],
  builder: {},
  optimizeDeps: { exclude: ['web-tree-sitter'] },
  worker: { format: 'es', plugins: () => [embeddedWasm] },
  environments: {
    client: {
      build: {
        outDir: 'dist/page',
        assetsInlineLimit: 0,
        // The benchmark holds the first script to its own limit, gzipped.
        chunkSizeWarningLimit: 1200,
        modulePreload: { polyfill: false },
        // What the first picture needs goes in one file, which compresses better than many.
        rolldownOptions: { output: { codeSplitting: { groups: [{ name: 'page', tags: ['$initial'] }] } } },
      },
    },
    // After the page, since it adds to that folder.
    oneFile: {
      consumer: 'client',
      define: { 'process.env.NODE_ENV': '"production"' },
      build: {
        outDir: 'dist',
        emptyOutDir: false,
        copyPublicDir: false,
        license,
        lib: { entry: 'src/app/one-file.ts', formats: ['iife'], name: 'keyspan' },
      },
    },
    library: {
      consumer: 'client',
      build: {
        outDir: 'dist/lib',
        copyPublicDir: false,
        minify: false,
        license,
        lib: { entry: 'src/index.ts', formats: ['es'], fileName: 'index' },
      },
    },
    // The command. Vitest runs in this environment too, and takes packages from node_modules.
    ssr: {
      resolve: process.env['VITEST']
        ? {}
        : { noExternal: true, external: ['@grpc/grpc-js', '@grpc/proto-loader', 'google-auth-library'] },
      build: {
        outDir: 'dist/cli',
        copyPublicDir: false,
        target: 'node20',
        license,
        rolldownOptions: { input: { keyspan: 'src/cli/main.ts' } },
      },
    },
  },
  test: {
    chaiConfig: { truncateThreshold: 300 },
    include: ['src/**/*.test.ts', 'e2e/node/**/*.test.ts'],
    maxWorkers: 2,
    server: { deps: { inline: [/tree-sitter/] } },
    testTimeout: 60_000,
  },
});
