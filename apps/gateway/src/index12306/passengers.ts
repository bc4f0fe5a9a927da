import { z } from 'zod';
import { accountApi, idSchema, passengerApi } from '#contracts';
import {
  categoryCodeOf,
  categorySchema,
  documentFields,
  idTypeSchema,
  maskedPhone,
  VERIFY_STATUS,
} from './people.js';
import { ifGiven, translation } from './translation.js';

/** A form that was filled from the list sends the masked number back when it is unchanged. */
const newNumber = ifGiven(z.string()).transform((typed) =>
  typed?.includes('*') ? undefined : typed,
);

export const PASSENGERS = [
  translation({
    method: 'GET',
    url: '/api/user-service/passenger/query',
    admitAs: passengerApi.listPassengers,
    async answer(_, exchange) {
      const [{ username }, { passengers }] = await Promise.all([
        exchange.call(accountApi.getProfile, {}),
        exchange.call(passengerApi.listPassengers, { query: {} }),
      ]);
      return passengers.map(({ id, realName, document, category, phone }) => ({
        id,
        username,
        realName,
        ...documentFields(document),
        discountType: categoryCodeOf(category),
        phone: maskedPhone(phone),
        createDate: null,
        verifyStatus: VERIFY_STATUS,
        actualIdCard: null,
        actualPhone: null,
      }));
    },
  }),
  translation({
    method: 'POST',
    url: '/api/user-service/passenger/save',
    admitAs: passengerApi.addPassenger,
    input: z.object({
      realName: z.string(),
      idType: idTypeSchema,
      idCard: z.string(),
      discountType: ifGiven(categorySchema),
      phone: ifGiven(z.string()),
    }),
    async answer(
      { realName, idType: type, idCard: number, discountType: category, phone },
      exchange,
    ) {
      const body = { realName, document: { type, number }, category, phone };
      await exchange.call(passengerApi.addPassenger, { body });
    },
  }),
  translation({
    method: 'POST',
    url: '/api/user-service/passenger/update',
    admitAs: passengerApi.editPassenger,
    input: z.object({
      id: idSchema,
      realName: ifGiven(z.string()),
      idType: ifGiven(idTypeSchema),
      idCard: newNumber,
      discountType: ifGiven(categorySchema),
      phone: newNumber,
    }),
    async answer(
      { id, realName, idType: type = 'resident-id', idCard: number, discountType: category, phone },
      exchange,
    ) {
      const body = { realName, document: number ? { type, number } : undefined, category, phone };
      await exchange.call(passengerApi.editPassenger, { params: { id }, body });
    },
  }),
  translation({
    method: 'POST',
    url: '/api/user-service/passenger/remove',
    admitAs: passengerApi.removePassenger,
    input: z.object({ id: idSchema }),
    answer: (params, exchange) => exchange.call(passengerApi.removePassenger, { params }),
  }),
];
