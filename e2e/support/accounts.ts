import { randomInt } from 'node:crypto';
import { accountApi, passengerApi, type Registration, type StaffRole } from '#contracts';
import { Buyer } from './buyers.js';
import type { Railhead } from './railhead.js';

export const PASSWORD = 'a test password';

const digits = (count: number) => String(randomInt(10 ** count)).padStart(count, '0');

/** A well-formed resident ID of province 19, which does not exist. */
export function residentId(birthDate = '1990-01-01') {
  const body = `19${digits(4)}${birthDate.replaceAll('-', '')}${digits(3)}`;
  const remainder = [...body].reduce((sum, digit) => ((sum + Number(digit)) * 2) % 11, 0);
  return { type: 'resident-id' as const, number: body + '10X98765432'[remainder] };
}

export function registration(details: Partial<Registration> = {}): Registration {
  const username = `tester${digits(10)}`;
  return {
    username,
    password: PASSWORD,
    realName: 'Test Owner',
    document: residentId(),
    phone: `139${digits(8)}`,
    email: `${username}@example.com`,
    ...details,
  };
}

/** A signed-in client, which books for the account's saved passengers. */
export async function signIn(
  railhead: Railhead,
  login: string,
  password = PASSWORD,
  clientKey?: string,
) {
  const { accessToken, accountId } = await railhead
    .client()
    .call(accountApi.logIn, { body: { login, password, clientKey } });
  const { passengers } = await railhead
    .client(accessToken)
    .call(passengerApi.listPassengers, { query: {} });
  const passengerIds = passengers.map(({ id }) => id);
  return new Buyer(railhead.url, accessToken, accountId, passengerIds);
}

/** Registers a passenger and logs in. `details` is what they typed. */
export async function signUp(railhead: Railhead, given: Partial<Registration> = {}) {
  const details = registration(given);
  await railhead.client().call(accountApi.register, { body: details });
  return Object.assign(await signIn(railhead, details.username, details.password), { details });
}

/** One of the demo's logins. */
export function signInAs(railhead: Railhead, login: StaffRole | 'demo') {
  return signIn(railhead, login, railhead.variables.RAILHEAD_DEMO_PASSWORD);
}

/** Saves a passenger for a buyer, such as a clerk's walk-up passenger. They are first to travel. */
export async function addPassenger(buyer: Buyer, document = residentId()) {
  const body = { realName: 'Test Passenger', document };
  const passenger = await buyer.call(passengerApi.addPassenger, { body });
  buyer.passengerIds.unshift(passenger.id);
  return passenger;
}
