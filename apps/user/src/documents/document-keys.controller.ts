import { Controller, type OnModuleInit } from '@nestjs/common';
import { Problem, userApi, type IdentityDocument, type InputOf, type OutputOf } from '#contracts';
import { Database, Route, rows, sql } from '#platform';
import { DocumentVault } from './document-vault.js';

const KEY_NAME = sql`left(sealed_number, 8)`;
const RESEALED_AT_ONCE = 500;

interface StoredDocument {
  keyName: string;
  type: IdentityDocument['type'];
  sealed: string;
  fingerprint: string;
}

/** Keeps the stored documents and the keys in the settings in step. */
@Controller()
export class DocumentKeysController implements OnModuleInit {
  constructor(
    private readonly database: Database,
    private readonly vault: DocumentVault,
  ) {}

  /** With a wrong key the service would seem well, and let one traveller hold clashing trips. */
  async onModuleInit(): Promise<void> {
    for await (const { type, sealed, fingerprint } of this.oneForEachKey()) {
      if (this.vault.fingerprint({ type, number: this.vault.open(sealed) }) !== fingerprint) {
        throw new Error('RAILHEAD_FINGERPRINT_KEY is not the key that this database was made with');
      }
    }
  }

  @Route(userApi.resealDocuments)
  async reseal({
    body,
  }: InputOf<typeof userApi.resealDocuments>): Promise<OutputOf<typeof userApi.resealDocuments>> {
    // Otherwise the caller would be told that it may discard the key that is still in use.
    if (body.keyName !== this.vault.currentKeyName) {
      throw new Problem(
        'invalid_request',
        'The user service is running with another first key in RAILHEAD_DOCUMENT_KEY. Restart every replica with the new key first',
      );
    }
    for await (const { keyName } of this.oneForEachKey()) {
      if (keyName !== this.vault.currentKeyName) {
        return { resealed: await this.resealSome(keyName), finished: false };
      }
    }
    return { resealed: 0, finished: true };
  }

  private async *oneForEachKey(after = ''): AsyncGenerator<StoredDocument> {
    const [next] = await this.database.query<StoredDocument>(sql`
      SELECT ${KEY_NAME} AS "keyName", document_type AS type, sealed_number AS sealed, fingerprint
      FROM "user".passengers WHERE ${KEY_NAME} > ${after} ORDER BY ${KEY_NAME} LIMIT 1`);
    if (!next) return;
    yield next;
    yield* this.oneForEachKey(next.keyName);
  }

  /** A passenger who is edited meanwhile keeps the edit. */
  private async resealSome(keyName: string): Promise<number> {
    // An ordered range keeps to the index. A table scan would pass all that is done, at each step.
    const stored = await this.database.query<{ id: string; was: string }>(sql`
      SELECT id, sealed_number AS was FROM "user".passengers
      WHERE ${KEY_NAME} BETWEEN ${keyName} AND ${keyName}
      ORDER BY ${KEY_NAME} LIMIT ${RESEALED_AT_ONCE}`);
    const fresh = stored.map((row) => ({
      ...row,
      sealed: this.vault.seal(this.vault.open(row.was)),
    }));
    const resealed = await this.database.query(sql`
      UPDATE "user".passengers SET sealed_number = fresh.sealed
      FROM ${rows(fresh, 'fresh (id uuid, was text, sealed text)')}
      WHERE passengers.id = fresh.id AND sealed_number = fresh.was RETURNING fresh.id`);
    return resealed.length;
  }
}
