// Builds the console beside dist and then moves it in, page last, so that Go always finds something to embed.
import { mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { build } from 'vite';

const aside = mkdtempSync('node_modules/.dist-');
try {
  await build({ logLevel: 'warn', build: { outDir: aside } });
  const assets = new Set(readdirSync(`${aside}/assets`));
  mkdirSync('dist/assets', { recursive: true });
  for (const name of assets) renameSync(`${aside}/assets/${name}`, `dist/assets/${name}`);
  renameSync(`${aside}/index.html`, 'dist/index.html');
  for (const name of readdirSync('dist/assets')) if (!assets.has(name)) rmSync(`dist/assets/${name}`);
} finally {
  rmSync(aside, { recursive: true, force: true });
}
