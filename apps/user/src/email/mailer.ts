import { Injectable } from '@nestjs/common';
import { SECOND, type NoticeFacts } from '#contracts';
import { Background, Clock, Database, Log, Settings, sql, type Queries } from '#platform';
import { Account } from '../accounts/account.entity.js';
import { Links, type LinkPurpose } from './links.js';
import { isUnknownRecipient, smtpFrom, type Smtp, type SmtpFault } from './smtp.js';
import { linkMessage, noticesMessage, type Message } from './wording.js';

const SENT_AT_ONCE = 10;
// Pauses double from one minute and stop growing at 64, so this is about three days.
const MAX_ATTEMPTS = 72;
const MAX_DOUBLINGS = 6;

interface Email {
  id: string;
  accountId: string;
  recipient: string;
  /** A link's token is made as the email is sent, so that it is never stored in clear. */
  content: { link: LinkPurpose } | { notices: NoticeFacts[] };
  attempts: number;
}

/** Sends the emails that wait in the database. A crash can send one twice, but loses none. */
@Injectable()
export class Mailer {
  readonly isSetUp: boolean;

  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
    private readonly links: Links,
    private readonly log: Log,
    settings: Settings,
    background: Background,
  ) {
    const smtp = smtpFrom(settings);
    this.isSetUp = smtp !== undefined;
    if (smtp) background.every(SECOND, 'send emails', () => this.sendDue(smtp));
  }

  /** Does nothing if no account has the address. */
  async queueLink(queries: Queries, address: string, link: LinkPurpose): Promise<void> {
    if (!this.isSetUp) return;
    await queries.query(sql`
      INSERT INTO "user".emails (account_id, recipient, content, due_at)
      SELECT id, email, ${JSON.stringify({ link })}, ${this.clock.date()}
      FROM "user".accounts WHERE email = ${address}`);
  }

  /** Claiming an email books its next attempt, which also keeps other replicas off it. */
  private async sendDue(smtp: Smtp): Promise<boolean> {
    const now = this.clock.date();
    const due = await this.database.query<Email>(sql`
      UPDATE "user".emails
      SET attempts = attempts + 1,
        due_at = ${now}::timestamptz + interval '1 minute' * 2 ^ least(attempts, ${MAX_DOUBLINGS})
      WHERE id = ANY (ARRAY(
        SELECT id FROM "user".emails WHERE due_at <= ${now}
        ORDER BY due_at LIMIT ${SENT_AT_ONCE} FOR UPDATE SKIP LOCKED
      ))
      RETURNING id, account_id AS "accountId", recipient, content, attempts`);
    await Promise.all(
      due.map(async (email) => {
        if (!(await this.isFinishedBySending(email, smtp))) return;
        await this.database.query(sql`DELETE FROM "user".emails WHERE id = ${email.id}`);
      }),
    );
    return due.length === SENT_AT_ONCE;
  }

  private async isFinishedBySending(email: Email, smtp: Smtp): Promise<boolean> {
    const where = { id: email.accountId, email: email.recipient };
    const account = await this.database.manager.findOneBy(Account, where);
    // The address may have changed while the email waited.
    if (!account) return true;
    const message = await this.compose(email, account, smtp.publicUrl);
    try {
      await smtp.send(email.recipient, message);
      return true;
    } catch (error) {
      const fault = error as SmtpFault;
      const givingUp = isUnknownRecipient(fault) || email.attempts >= MAX_ATTEMPTS;
      // Codes only: a server's own words often repeat the address.
      const cause = [fault.code, fault.command, fault.responseCode].join(' ').trim();
      this.log.warn(`Could not send an email; ${givingUp ? 'giving up' : 'retrying'}`, cause);
      return givingUp;
    }
  }

  private async compose({ content }: Email, account: Account, publicUrl: string): Promise<Message> {
    if ('notices' in content) return noticesMessage(content.notices, account.language);
    const token = await this.links.issue(account, content.link);
    return linkMessage(content.link, `${publicUrl}/${content.link}#${token}`, account.language);
  }
}
