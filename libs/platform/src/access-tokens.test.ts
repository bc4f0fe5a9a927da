import { AccessTokens } from './access-tokens.js';
import { Clock } from './clock.js';
import { keysSetting, type Settings } from './settings.js';

const [OLD, NEW] = ['o'.repeat(32), 'n'.repeat(32)];
const session = {
  accountId: 'account',
  sessionId: 'session',
  role: 'passenger',
  channel: 'web',
  expiresAt: 4_000_000_000_000,
} as const;

function tokensWith(keys: string) {
  const read = () => ({ RAILHEAD_TOKEN_SECRET: keysSetting.parse(keys) });
  return new AccessTokens({ read } as unknown as Settings, new Clock());
}

it("accepts a neighbouring step's tokens throughout a rotation, and no retired key's", () => {
  const steps = [OLD, `${OLD},${NEW}`, `${NEW}, ${OLD}`, NEW].map(tokensWith);
  const accepted = steps.map((signer) =>
    steps.map((verifier) => Number(verifier.verify(signer.sign(session)) !== undefined)).join(''),
  );
  expect(accepted).toEqual(['1110', '1110', '0111', '0111']);
});

it.each([',', `${OLD},short`])('refuses the keys "%s"', (keys) => {
  expect(() => tokensWith(keys)).toThrow('must be at least 32 characters');
});
