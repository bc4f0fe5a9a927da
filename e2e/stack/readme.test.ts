import { readFileSync } from 'node:fs';
import { execa } from 'execa';
import { useRailhead } from '../support/railhead.js';

const railhead = useRailhead();

test("the README's curl walk-through ends in a paid ticket", async () => {
  railhead.clock.set(Date.now());
  const readme = readFileSync(new URL('../../README.md', import.meta.url), 'utf8');
  const [, script] = /```bash\n([^`]+)```/.exec(readme)!;
  const { stdout } = await execa('bash', ['-e', '-c', script!], {
    env: { API: `${railhead.url}/api/v1` },
  });
  expect(stdout).toMatch(/status: 'paid',\s+runId: 'G/);
});
