import { createTransport } from 'nodemailer';
import { z } from 'zod';
import { SECOND } from '#contracts';
import { baseUrlSetting, type Settings } from '#platform';
import type { Message } from './wording.js';

const TIMEOUT_MS = 10 * SECOND;

export interface Smtp {
  /** Where links lead, without a final slash. */
  publicUrl: string;
  send: (address: string, message: Message) => Promise<unknown>;
}

/** Nothing if the operator has named no server. */
export function smtpFrom(settings: Settings): Smtp | undefined {
  const { RAILHEAD_SMTP_URL: url } = settings.read({
    RAILHEAD_SMTP_URL: z.url({ protocol: /^smtps?$/ }).optional(),
  });
  if (!url) return undefined;
  const { RAILHEAD_MAIL_FROM: from, RAILHEAD_PUBLIC_URL: publicUrl } = settings.read({
    RAILHEAD_MAIL_FROM: z.string().includes('@', 'must hold an email address'),
    RAILHEAD_PUBLIC_URL: baseUrlSetting,
  });
  const transport = createTransport({
    url,
    // A password is never sent in clear.
    requireTLS: new URL(url).password !== '',
    connectionTimeout: TIMEOUT_MS,
    greetingTimeout: TIMEOUT_MS,
    socketTimeout: TIMEOUT_MS,
  });
  return {
    publicUrl,
    send: (address, message) => transport.sendMail({ from, to: { name: '', address }, ...message }),
  };
}

export interface SmtpFault {
  code?: string;
  command?: string;
  responseCode?: number;
}

/** Other refusals, such as of our password, can be put right while the email waits. */
export function isUnknownRecipient({ command, responseCode = 0 }: SmtpFault): boolean {
  return command === 'RCPT TO' && responseCode >= 500;
}
