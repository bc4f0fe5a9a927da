import { z } from 'zod';
import { typedText } from '../http/values.js';
import { documentTypeSchema } from '../operator/settings.js';

/** With a letter and without an @, a username is never taken for a phone or an email address. */
export const usernameSchema = typedText(64)
  .toLowerCase()
  .regex(/^[\w.-]*$/, 'Use only the letters a to z, digits, dots, hyphens and underscores')
  .regex(/[A-Za-z]/, 'Include at least one letter');

export const emailSchema = typedText(254)
  .toLowerCase()
  .regex(z.regexes.html5Email, 'Write an email address, such as name@example.com');

export const phoneSchema = typedText(40).describe("With + and its country code, if it's foreign");

export const loginSchema = typedText(254)
  .toLowerCase()
  .describe('A username, an email address or a phone number');

export const passwordSchema = z.string().max(200).normalize('NFKC');
export const newPasswordSchema = passwordSchema.min(8, 'Use at least 8 characters');

/** Any script, and the private-use characters in which rare Chinese names are often typed. */
export const realNameSchema = typedText(100)
  .overwrite((name) => name.replace(/\s+/g, ' ').replace(/ ?[·•‧∙⋅・] ?/g, '·'))
  .refine((name) => !/[\p{Cc}\p{Bidi_Control}]/u.test(name), 'Remove the control characters');

export const documentSchema = z.object({ type: documentTypeSchema, number: typedText(60) });
export type IdentityDocument = z.infer<typeof documentSchema>;

export const maskedDocumentSchema = documentSchema.extend({
  number: z.string().describe('Masked'),
});

export const languageSchema = z.enum(['en', 'zh']).describe('The language of emails');
export type Language = z.infer<typeof languageSchema>;
