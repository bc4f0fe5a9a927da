import type * as contracts from '#contracts';
import { encodeCall, WEB_APP_HEADER } from '#contracts';
import type { ArgumentsOf, Endpoint, OutputOf, ProblemCode, ProblemDocument } from '#contracts';
import { setServerTime } from './server-clock.js';

type Tables = (typeof contracts)[Extract<keyof typeof contracts, `${string}Api`>];
type Named<Table> = Table extends unknown
  ? { [Name in keyof Table]: { name: Name; endpoint: Table[Name] } }[keyof Table]
  : never;
type Endpoints = {
  [
    Each in Exclude<Named<Tables>, { endpoint: { access: 'internal' } }> as Each['name']
  ]: Each['endpoint'];
};

/** A public endpoint, by its name in the contracts' tables. */
export type CallName = keyof Endpoints;
export type Input<Name extends CallName> = ArgumentsOf<Endpoints[Name]>;
export type Output<Name extends CallName> = Name extends 'logIn'
  ? Omit<OutputOf<Endpoints[Name]>, 'accessToken'>
  : OutputOf<Endpoints[Name]>;

/** Written in by the build. */
declare const API_ROUTES: Record<CallName, Endpoint>;
const routes = API_ROUTES;

export type RefusalCode = ProblemCode | 'offline';

export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    detail = '',
  ) {
    super(detail);
  }
}

export function codeOf(error: unknown): RefusalCode {
  return error instanceof Refusal ? error.code : 'internal_error';
}

/** Throws a `Refusal`. The session travels in a cookie that scripts can't read. */
export async function call<Name extends CallName>(
  name: Name,
  input: Input<Name>,
): Promise<Output<Name>> {
  const { method, path, headers, body } = encodeCall(routes[name], input);
  const response = await fetch(path, {
    method,
    headers: { ...headers, [WEB_APP_HEADER]: '1' },
    body: body as BodyInit | undefined,
  }).catch(offline);
  const text = await response.text().catch(offline);
  const isJson = response.headers.get('content-type')?.includes('json');
  if (!response.ok) {
    // What isn't a problem comes from a proxy in front of the gateway.
    if (!isJson) throw new Refusal('unavailable');
    const { code, detail } = JSON.parse(text) as ProblemDocument;
    throw new Refusal(code, detail);
  }
  setServerTime(response.headers.get('date'));
  return (isJson ? JSON.parse(text) : text) as Output<Name>;
}

function offline(): never {
  throw new Refusal('offline');
}
