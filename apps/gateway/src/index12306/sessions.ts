import { z } from 'zod';
import { accountApi, Problem } from '#contracts';
import type { Exchange } from './exchange.js';
import { translation } from './translation.js';

export const SESSIONS = [
  translation({
    method: 'POST',
    url: '/api/user-service/v1/login',
    admitAs: accountApi.logIn,
    input: z.object({ usernameOrMailOrPhone: z.string(), password: z.string() }),
    async answer({ usernameOrMailOrPhone: login, password }, exchange) {
      const { accessToken } = await exchange.call(accountApi.logIn, { body: { login, password } });
      return sessionOf(`Bearer ${accessToken}`, exchange);
    },
  }),
  translation({
    method: 'GET',
    url: '/api/user-service/check-login',
    admitAs: accountApi.logIn,
    input: z.object({ accessToken: z.string() }),
    answer: ({ accessToken }, exchange) =>
      sessionOf(accessToken, exchange).catch((error: unknown) => {
        if (error instanceof Problem && error.code === 'unauthenticated') return null;
        throw error;
      }),
  }),
  translation({
    method: 'GET',
    url: '/api/user-service/logout',
    admitAs: accountApi.logOut,
    answer: (_, exchange) => exchange.call(accountApi.logOut, {}),
  }),
];

async function sessionOf(accessToken: string, exchange: Exchange): Promise<object> {
  exchange.signIn(accessToken);
  const { id, username, realName } = await exchange.call(accountApi.getProfile, {});
  return { userId: id, username, realName, accessToken };
}
