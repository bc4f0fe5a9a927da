import { type CountryCode, isSupportedCountry } from 'libphonenumber-js/core';
import phoneMetadata from 'libphonenumber-js/min/metadata';
import { IANAZone } from 'luxon';
import { z } from 'zod';
import { boundedRecord, identifier, label } from './fields.js';
import { rulesSchema } from './rules.js';

export const documentTypeSchema = z.enum([
  'resident-id',
  'passport',
  'hk-macao-permit',
  'taiwan-permit',
  'foreign-resident-card',
]);
export type DocumentType = z.infer<typeof documentTypeSchema>;

export const passengerCategorySchema = z.enum([
  'adult',
  'child',
  'student',
  'disabled-service-member',
]);
export type PassengerCategory = z.infer<typeof passengerCategorySchema>;

export const paymentProviderSchema = z.enum(['sandbox', 'alipay', 'stripe']);
export type PaymentProviderName = z.infer<typeof paymentProviderSchema>;

const CURRENCIES = new Set(Intl.supportedValuesOf('currency'));

const language = z
  .string()
  .regex(/^[a-z]{2,3}(-[A-Za-z0-9]{2,8}){0,2}$/, 'Write a language tag, such as en or zh');

/** The part of the operator file that every service needs. Parsing an operator drops the rest. */
export const operatorSettingsSchema = z.object({
  name: label.describe("The railway's name, as passengers see it."),
  contact: z.string().max(1000).default('').describe('How passengers reach the railway.'),
  terms: z.string().max(50_000).default('').describe('The conditions of carriage, or their URL.'),
  currency: z
    .string()
    .trim()
    .toUpperCase()
    .refine((code) => CURRENCIES.has(code), 'Write an ISO 4217 currency code, such as CNY or USD')
    .describe('The ISO 4217 code of the currency of every amount.'),
  timeZone: label
    .refine((zone) => IANAZone.isValidZone(zone), 'Write an IANA time zone, such as Asia/Shanghai')
    .describe("The IANA time zone in which the railway's day begins and ends."),
  phoneRegion: z
    .string()
    .trim()
    .toUpperCase()
    .refine(
      (code): code is CountryCode => isSupportedCountry(code as CountryCode, phoneMetadata),
      'Write a two-letter country code, such as CN or US',
    )
    .optional()
    .describe('The country of phone numbers typed without a country code.'),
  documentTypes: z
    .array(documentTypeSchema)
    .min(1)
    .max(documentTypeSchema.options.length)
    .default(documentTypeSchema.options)
    .describe('The identity documents that passengers can travel on.'),
  paymentProviders: z
    .array(paymentProviderSchema)
    .max(paymentProviderSchema.options.length)
    .default([])
    .describe('How passengers can pay online. The sandbox takes no money: it gives tickets away.'),
  classes: boundedRecord(identifier, boundedRecord(language, label, 50), 100).describe(
    'Seat classes by id, each with its name in one or more languages.',
  ),
  rules: rulesSchema.prefault({}).describe('Sales rules. The defaults follow 12306.'),
});
export type OperatorSettings = z.infer<typeof operatorSettingsSchema>;
