import { z } from 'zod';
import { roleSchema } from '../http/caller.js';
import { defineApi } from '../http/endpoint.js';
import { dateSchema, idSchema, instantSchema } from '../http/values.js';
import { passengerCategorySchema } from '../operator/settings.js';
import { salesChannelSchema } from '../seats/index.js';
import {
  documentSchema,
  emailSchema,
  languageSchema,
  loginSchema,
  maskedDocumentSchema,
  newPasswordSchema,
  passwordSchema,
  phoneSchema,
  realNameSchema,
  usernameSchema,
} from './fields.js';

export const profileSchema = z
  .object({
    id: idSchema,
    username: z.string(),
    role: roleSchema,
    realName: z.string().nullable().describe('Null for staff, as are document, phone and email'),
    document: maskedDocumentSchema.nullable(),
    documentVerified: z.boolean().describe('Whether a clerk has seen the document'),
    phone: z.string().nullable(),
    email: z.string().nullable(),
    emailVerified: z.boolean(),
    language: languageSchema,
  })
  .meta({ id: 'Profile' });
export type Profile = z.infer<typeof profileSchema>;

const registrationSchema = z.object({
  username: usernameSchema,
  password: newPasswordSchema,
  realName: realNameSchema,
  document: documentSchema,
  category: passengerCategorySchema.optional().describe('An adult unless given'),
  birthDate: dateSchema.optional(),
  phone: phoneSchema,
  email: emailSchema,
  language: languageSchema.optional(),
});
export type Registration = z.infer<typeof registrationSchema>;

const signedInSchema = z.object({
  accessToken: z.string(),
  expiresAt: instantSchema,
  accountId: idSchema,
  role: roleSchema,
  channel: salesChannelSchema,
});
export type SignedIn = z.infer<typeof signedInSchema>;

const linkTokenSchema = z.string().max(200).describe('What follows the # in the emailed link');

export const accountApi = defineApi('user', {
  register: {
    method: 'POST',
    path: '/accounts',
    access: 'public',
    summary: 'Register',
    description: "The account's owner becomes its first saved passenger.",
    body: registrationSchema,
    status: 201,
    response: profileSchema,
    refusals: ['username_taken', 'email_taken', 'phone_taken', 'invalid_document', 'invalid_phone'],
  },
  checkUsername: {
    method: 'GET',
    path: '/username-availability',
    access: 'public',
    summary: 'Whether a username is free to register',
    query: z.object({ username: usernameSchema }),
    response: z.object({ available: z.boolean() }),
  },
  logIn: {
    method: 'POST',
    path: '/sessions',
    access: 'public',
    summary: 'Log in',
    body: z.object({
      login: loginSchema,
      password: passwordSchema,
      clientKey: z
        .string()
        .max(200)
        .optional()
        .describe("A client application's key, which gives a passenger its sales channel"),
    }),
    status: 201,
    response: signedInSchema,
    refusals: ['wrong_credentials', 'unknown_client', 'account_disabled'],
  },
  logOut: { method: 'DELETE', path: '/sessions/current', summary: 'Log out' },
  getProfile: { method: 'GET', path: '/account', summary: 'Your profile', response: profileSchema },
  editProfile: {
    method: 'PATCH',
    path: '/account',
    access: ['passenger'],
    summary: 'Change your phone, email address or language',
    body: z.object({
      password: passwordSchema.describe('Your current password'),
      phone: phoneSchema.optional(),
      email: emailSchema.optional(),
      language: languageSchema.optional(),
    }),
    response: profileSchema,
    refusals: ['wrong_password', 'email_taken', 'phone_taken', 'invalid_phone'],
  },
  changePassword: {
    method: 'POST',
    path: '/account/password',
    summary: 'Change your password, and end your other sessions',
    body: z.object({ password: passwordSchema, newPassword: newPasswordSchema }),
    refusals: ['wrong_password'],
  },
  deleteAccount: {
    method: 'POST',
    path: '/account/deletion',
    access: ['passenger'],
    summary: 'Delete your account, with its passengers and notices',
    body: z.object({ password: passwordSchema }),
    refusals: ['wrong_password', 'live_tickets'],
  },
  requestEmailVerification: {
    method: 'POST',
    path: '/account/verification-email',
    access: ['passenger'],
    summary: 'Email a new link that verifies your address',
    refusals: ['email_not_set_up'],
  },
  verifyEmail: {
    method: 'POST',
    path: '/email-verifications',
    access: 'public',
    summary: 'Verify an email address',
    body: z.object({ token: linkTokenSchema }),
    refusals: ['invalid_link'],
  },
  requestPasswordReset: {
    method: 'POST',
    path: '/password-reset-emails',
    access: 'public',
    summary: 'Email a link that resets a password',
    description: 'The answer is the same whether or not an account has the address.',
    body: z.object({ email: emailSchema }),
    refusals: ['email_not_set_up'],
  },
  resetPassword: {
    method: 'POST',
    path: '/password-resets',
    access: 'public',
    summary: 'Set a new password with an emailed link, and end every session',
    body: z.object({ token: linkTokenSchema, newPassword: newPasswordSchema }),
    refusals: ['invalid_link'],
  },
});
