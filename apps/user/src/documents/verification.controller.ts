import { Controller } from '@nestjs/common';
import { passengerApi, Problem, userApi } from '#contracts';
import type { IdentityDocument, InputOf, OutputOf } from '#contracts';
import { Database, Route, sql } from '#platform';
import { Logins } from '../accounts/logins.js';
import { SavedPassenger } from '../passengers/passenger.entity.js';
import { checkDocument } from './document-number.js';
import { DocumentVault } from './document-vault.js';

type Verify = typeof passengerApi.verifyDocument;

function sameName(one: string, other: string): boolean {
  const plain = (name: string): string => name.replace(/[ ·,.'-]/g, '').toLowerCase();
  return plain(one) === plain(other);
}

/** Anyone can type a document's number. Only a clerk who has seen it ties it to an account. */
@Controller()
export class VerificationController {
  constructor(
    private readonly database: Database,
    private readonly logins: Logins,
    private readonly vault: DocumentVault,
  ) {}

  @Route(passengerApi.verifyDocument)
  async verify({ body }: InputOf<Verify>): Promise<OutputOf<Verify>> {
    const { fingerprint } = this.fingerprint({ body: body.document });
    const { account } = await this.logins.find(body.login);
    if (!account) throw new Problem('not_found', 'No account has that login name');
    await this.database.transaction(async (transaction) => {
      const { manager } = transaction;
      await transaction.query(sql`SELECT pg_advisory_xact_lock(${fingerprint}::bigint)`);
      const owner = await manager.findOne(SavedPassenger, {
        where: { accountId: account.id, fingerprint, isOwner: true },
        lock: { mode: 'pessimistic_write' },
      });
      if (!owner || !sameName(owner.realName, body.realName)) {
        throw new Problem('document_mismatch');
      }
      await manager.update(SavedPassenger, { fingerprint, verified: true }, { verified: false });
      await manager.update(SavedPassenger, owner.id, { verified: true });
    });
    return { id: account.id, username: account.username, documentVerified: true };
  }

  @Route(userApi.findVerifiedDocument)
  async findVerified({
    params,
  }: InputOf<typeof userApi.findVerifiedDocument>): Promise<{ fingerprint: string | null }> {
    const where = { accountId: params.id, verified: true };
    const owner = await this.database.manager.findOneBy(SavedPassenger, where);
    return { fingerprint: owner?.fingerprint ?? null };
  }

  @Route(userApi.fingerprintDocument)
  fingerprint({ body }: { body: IdentityDocument }): { fingerprint: string } {
    return { fingerprint: this.vault.fingerprint(checkDocument(body)) };
  }
}
