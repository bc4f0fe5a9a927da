import { Controller } from '@nestjs/common';
import { userApi, type DocumentType, type InputOf, type Traveller } from '#contracts';
import { Clock, Database, Route, sql } from '#platform';

type Found = Traveller & { accountId: string };
type Row = Omit<Found, 'document'> & { type: DocumentType; number: string };

/** On the path of every booking: one query for a batch, and nothing to decrypt. */
@Controller()
export class TravellersController {
  constructor(
    private readonly database: Database,
    private readonly clock: Clock,
  ) {}

  @Route(userApi.findTravellers)
  async find({ body }: InputOf<typeof userApi.findTravellers>): Promise<Found[]> {
    const found = await this.database.query<Row>(sql`
      SELECT id, account_id AS "accountId", real_name AS "realName", category, fingerprint,
        birth_date AS "birthDate", document_type AS type, masked_number AS number
      FROM "user".passengers
      WHERE id = ANY (${body.passengerIds}::uuid[])
        AND account_id NOT IN (
          SELECT id FROM "user".accounts WHERE frozen_until > ${this.clock.date()}
        )`);
    return found.map((row) => ({
      id: row.id,
      accountId: row.accountId,
      realName: row.realName,
      category: row.category,
      birthDate: row.birthDate,
      fingerprint: row.fingerprint,
      document: { type: row.type, number: row.number },
    }));
  }
}
