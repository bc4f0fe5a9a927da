import { z } from 'zod';
import { typedText } from '../http/values.js';
import { documentTypeSchema } from '../operator/settings.js';

/** What comes along, unseen, with text copied from a message or a phone's contacts. */
const INVISIBLE = /[\u200B\u2060\uFEFF\p{Bidi_Control}]/gu;

function visible(text: string): string {
  return text.replace(INVISIBLE, '').trim();
}

/** A Chinese keyboard types its own full stop, which has no plain form in Unicode. */
function accountName(maxLength: number): z.ZodString {
  return typedText(maxLength)
    .overwrite((name) => visible(name).replaceAll('。', '.'))
    .toLowerCase();
}

/** The parts of a name such as 买买提·艾力 are joined with whichever dot a keyboard offers. */
function plainName(name: string): string {
  return visible(name)
    .replace(/\s+/g, ' ')
    .replace(/ ?[·•‧∙⋅・] ?|(?<=\p{Script=Han}) ?[.。] ?(?=\p{Script=Han})/gu, '·');
}

/** With a letter and without an @, a username is never taken for a phone or an email address. */
export const usernameSchema = accountName(64)
  .regex(/^[\w.-]*$/, 'Use only the letters a to z, digits, dots, hyphens and underscores')
  .regex(/[A-Za-z]/, 'Include at least one letter');

export const emailSchema = accountName(254).regex(
  z.regexes.html5Email,
  'Write an email address, such as name@example.com',
);

export const phoneSchema = typedText(40).describe("With + and its country code, if it's foreign");

export const loginSchema = accountName(254).describe(
  'A username, an email address or a phone number',
);

export const passwordSchema = z.string().max(200).normalize('NFKC');
export const newPasswordSchema = passwordSchema.min(8, 'Use at least 8 characters');

/** Any script, and the private-use characters in which rare Chinese names are often typed. */
export const realNameSchema = typedText(100)
  .overwrite(plainName)
  .refine(
    (name) => name !== '' && !/\p{Cc}/u.test(name),
    'Write a name, with no control characters',
  );

export const partOfNameSchema = z.string().max(100).normalize('NFKC').overwrite(plainName);

export const documentSchema = z.object({ type: documentTypeSchema, number: typedText(60) });
export type IdentityDocument = z.infer<typeof documentSchema>;

export const maskedDocumentSchema = documentSchema.extend({
  number: z.string().describe('Masked'),
});

export const languageSchema = z.enum(['en', 'zh']).describe('The language of emails');
export type Language = z.infer<typeof languageSchema>;
