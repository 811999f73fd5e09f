import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { runCommand } from './command';

test.each(['Shop', 'Web shop', "Ann's $(echo shop) `x`; *", '商城 "二期"', '~'])('a shell passes the project %s on as it is', (project) => {
  const script = `sentinel() { printf '%s\\n' "$SENTINEL_TOKEN" "$@"; }; ${runCommand('http://[::1]:8080', 'sentinel_A', project)}`;
  const words = execFileSync('sh', ['-c', script], { encoding: 'utf8' }).trimEnd().split('\n');
  expect(words).toEqual(['sentinel_A', 'run', '--server', 'http://[::1]:8080', '--project', project]);
});
