import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vite';
import { compression } from 'vite-plugin-compression2';
import { PUBLIC_ROUTES } from '#contracts';

const SERVER_ONLY = /node_modules\/(zod|luxon|libphonenumber-js)\//;

/** What a client needs of each endpoint, without the schemas and the libraries behind them. */
const routes = Object.fromEntries(
  PUBLIC_ROUTES.map(({ name, endpoint: { method, url, upload } }) => [
    name,
    { method, url, upload },
  ]),
);

const keepSchemasOut: Plugin = {
  name: 'keep-schemas-out',
  renderChunk(_code, { modules }) {
    for (const [id, { renderedLength }] of Object.entries(modules)) {
      if (renderedLength > 0 && SERVER_ONLY.test(id)) {
        this.error(`${id} reached the web app. Import only types from a module that has schemas.`);
      }
    }
  },
};

export default defineConfig({
  plugins: [react(), keepSchemasOut, compression({ algorithms: ['gzip'] })],
  define: { API_ROUTES: JSON.stringify(routes) },
  server: { proxy: { '/api': 'http://127.0.0.1:8080' } },
  build: {
    outDir: '../../dist/apps/web/public',
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 700,
    rolldownOptions: {
      treeshake: {
        moduleSideEffects: [
          { test: /libs\/contracts\//, sideEffects: false },
          { test: SERVER_ONLY, sideEffects: false },
        ],
      },
    },
  },
});
