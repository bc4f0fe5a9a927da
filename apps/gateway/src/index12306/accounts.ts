import { z } from 'zod';
import {
  accountApi,
  emailSchema,
  passengerApi,
  Problem,
  usernameSchema,
  type Passenger,
  type ProblemCode,
} from '#contracts';
import type { Exchange } from './exchange.js';
import {
  categoryCodeOf,
  categorySchema,
  documentFields,
  idTypeSchema,
  maskedPhone,
  nationalPhone,
  requireOwn,
  VERIFY_STATUS,
} from './people.js';
import { ifGiven, translation } from './translation.js';

const CHINA = '0';

const REGISTRATION_FAILED = 'A006000';
const TAKEN: Partial<Record<ProblemCode, string>> = {
  username_taken: 'A006006',
  phone_taken: 'A006007',
  email_taken: 'A006008',
};
const MISSING = {
  username: 'A006001',
  password: 'A006002',
  phone: 'A006003',
  idType: 'A006004',
  idCard: 'A006005',
  mail: 'A006009',
  realName: 'A006015',
};

class MissingField extends Problem {
  constructor(readonly field: keyof typeof MISSING) {
    super('invalid_request', `${field} is missing`);
  }
}

const text = ifGiven(z.string());
const ownUsername = ifGiven(usernameSchema);

export const ACCOUNTS = [
  translation({
    method: 'POST',
    url: '/api/user-service/register',
    admitAs: accountApi.register,
    input: z.object({
      username: text,
      password: text,
      phone: text,
      idType: ifGiven(idTypeSchema),
      idCard: text,
      mail: text,
      realName: text,
      userType: ifGiven(categorySchema),
    }),
    codeOf(problem) {
      if (problem instanceof MissingField) return MISSING[problem.field];
      return TAKEN[problem.code] ?? (problem.status < 500 ? REGISTRATION_FAILED : undefined);
    },
    async answer(form, exchange) {
      const required = <Field extends keyof typeof MISSING>(
        field: Field,
      ): NonNullable<(typeof form)[Field]> => {
        const value = form[field];
        if (value === undefined) throw new MissingField(field);
        return value;
      };
      const body = {
        username: required('username'),
        password: required('password'),
        phone: required('phone'),
        document: { type: required('idType'), number: required('idCard') },
        email: required('mail'),
        realName: required('realName'),
        category: form.userType,
      };
      const { username, realName, phone } = await exchange.call(accountApi.register, { body });
      return { username, realName, phone: nationalPhone(phone) };
    },
  }),
  translation({
    method: 'GET',
    url: '/api/user-service/has-username',
    admitAs: accountApi.checkUsername,
    input: accountApi.checkUsername.query,
    answer: async (query, exchange) =>
      (await exchange.call(accountApi.checkUsername, { query })).available,
  }),
  translation({
    method: 'GET',
    url: '/api/user-service/query',
    admitAs: accountApi.getProfile,
    input: z.object({ username: ownUsername }),
    async answer({ username }, exchange) {
      const [profile, owner] = await Promise.all([
        exchange.call(accountApi.getProfile, {}),
        ownerOf(exchange),
      ]);
      requireOwn(profile, username);
      return {
        username: profile.username,
        realName: profile.realName,
        region: CHINA,
        ...documentFields(profile.document),
        phone: maskedPhone(profile.phone),
        telephone: null,
        mail: profile.email,
        userType: owner ? categoryCodeOf(owner.category) : null,
        verifyStatus: VERIFY_STATUS,
        postCode: null,
        address: null,
      };
    },
  }),
  translation({
    method: 'POST',
    url: '/api/user-service/update',
    admitAs: accountApi.editProfile,
    input: z.object({
      username: ownUsername,
      mail: ifGiven(emailSchema),
      password: text,
      userType: ifGiven(categorySchema),
      postCode: ifGiven(z.never('This railway keeps no post codes')),
      address: ifGiven(z.never('This railway keeps no postal addresses')),
    }),
    async answer({ username, mail: email, password, userType: category }, exchange) {
      const profile = await exchange.call(accountApi.getProfile, {});
      requireOwn(profile, username);
      if (email && email !== profile.email) {
        const body = { email, password: passwordTo('change your email address', password) };
        await exchange.call(accountApi.editProfile, { body });
      }
      const owner = category && (await ownerOf(exchange));
      if (!owner) return;
      await exchange.call(passengerApi.editPassenger, {
        params: { id: owner.id },
        body: { category },
      });
    },
  }),
  translation({
    method: 'POST',
    url: '/api/user-service/deletion',
    admitAs: accountApi.deleteAccount,
    input: z.object({ username: usernameSchema, password: text }),
    async answer({ username, password }, exchange) {
      requireOwn(await exchange.call(accountApi.getProfile, {}), username);
      const body = { password: passwordTo('delete your account', password) };
      await exchange.call(accountApi.deleteAccount, { body });
    },
  }),
];

async function ownerOf(exchange: Exchange): Promise<Passenger | undefined> {
  const { passengers } = await exchange.call(passengerApi.listPassengers, {
    query: { pageSize: 1 },
  });
  return passengers.find(({ isOwner }) => isOwner);
}

/** index12306 asks for none. An empty one would count as a wrong guess, and explain nothing. */
function passwordTo(action: string, password: string | undefined): string {
  if (password !== undefined) return password;
  throw new Problem(
    'invalid_request',
    `To ${action}, send your password too, or use the railway's website`,
  );
}
