import react from '@vitejs/plugin-react';
import { defineConfig } from 'vite';

export default defineConfig({
  plugins: [react()],
  cacheDir: process.env.SENTINEL_DEV_CACHE,
  server: { proxy: { '/api': { target: process.env.SENTINEL_DEV_SERVER ?? 'http://127.0.0.1:8080', changeOrigin: false } } },
  build: { assetsInlineLimit: 0, chunkSizeWarningLimit: 1500, reportCompressedSize: false, license: { fileName: 'assets/licenses.md' } },
});
