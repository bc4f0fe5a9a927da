import { accountApi, drawApi, passengerApi, staffApi, type Registration } from '#contracts';
import type { Scene } from './scene.js';

let people = 0;

export function newPerson(): Pick<Registration, 'realName' | 'document' | 'birthDate'> {
  people += 1;
  const document = { type: 'passport', number: `TEST${String(people).padStart(5, '0')}` } as const;
  return { realName: 'Test Passenger', document, birthDate: '1990-01-01' };
}

/** An account from registration to deletion. No mail server is set up, so links are refused. */
export async function walkAccount({ visitor, clerk, drawId }: Scene, round: number): Promise<void> {
  const person = newPerson();
  const [login, password, token] = [`walker${people}`, 'a test password', 'no link was sent'];
  const email = `${login}@example.com`;
  const phone = String(13_900_000_000 + people);
  await visitor.call(accountApi.checkUsername, { query: { username: login } });
  await visitor.call(accountApi.register, {
    body: { ...person, username: login, password, phone, email },
  });
  await (await visitor.logIn(login, password)).call(accountApi.logOut, {});
  const user = await visitor.logIn(login, password);
  await user.call(accountApi.getProfile, {});
  await user.call(accountApi.editProfile, { body: { password, language: 'zh' } });
  await user.beRefused(accountApi.requestEmailVerification, {}, 'email_not_set_up');
  await visitor.beRefused(accountApi.requestPasswordReset, { body: { email } }, 'email_not_set_up');
  await visitor.beRefused(accountApi.verifyEmail, { body: { token } }, 'invalid_link');
  const reset = { body: { token, newPassword: password } };
  await visitor.beRefused(accountApi.resetPassword, reset, 'invalid_link');
  await clerk.call(passengerApi.verifyDocument, { body: { login, ...person } });

  const params = { id: (await user.call(passengerApi.addPassenger, { body: newPerson() })).id };
  await user.call(passengerApi.editPassenger, { params, body: { phone } });
  await user.call(passengerApi.listPassengers, { query: {} });
  await user.call(passengerApi.removePassenger, { params });
  await user.call(drawApi.enterDraw, { params: { id: drawId } });
  await user.call(drawApi.listDraws, { query: {} });

  await user.call(accountApi.changePassword, { body: { password, newPassword: password } });
  // Deleting waits four seconds for bookings on their way, so it is timed only once.
  if (round > 0) return;
  const again = await visitor.logIn(login, password);
  await again.call(accountApi.deleteAccount, { body: { password } });
}

export async function walkStaff({ operator, drawId }: Scene): Promise<void> {
  const body = { username: `clerk${(people += 1)}`, role: 'clerk' } as const;
  const params = { id: (await operator.call(staffApi.createStaff, { body })).id };
  await operator.call(staffApi.listStaff, { query: {} });
  await operator.call(staffApi.editStaff, { params, body: { disabled: true } });
  await operator.call(staffApi.resetStaff, { params });

  const client = await operator.call(staffApi.registerClient, {
    body: { name: 'Test client', channel: 'web' },
  });
  await operator.call(staffApi.listClients, {});
  await operator.call(staffApi.revokeClient, { params: { id: client.id } });

  const draw = await operator.call(drawApi.openDraw, { body: { name: 'Test draw' } });
  await operator.call(drawApi.closeDraw, { params: { id: draw.id } });
  await operator.call(drawApi.listHolders, { params: { id: drawId, number: '1' }, query: {} });
}
