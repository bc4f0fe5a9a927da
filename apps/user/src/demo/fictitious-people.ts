import { rows, sql, type Queries } from '#platform';
import { withCheckCharacter, type CheckedDocument } from '../documents/document-number.js';
import type { SavedPassenger } from '../passengers/passenger.entity.js';

// No province has the code 10, so these numbers are nobody's.
const FIRST_REGION = 100_000;

export type FictitiousPassenger = Omit<SavedPassenger, 'verified' | 'phone'>;

/** A well-formed resident ID, different for each serial number. */
export function fictitiousDocument(serial: number, birthYear: number): CheckedDocument {
  const region = FIRST_REGION + Math.floor(serial / 1000);
  const sequence = String(serial % 1000).padStart(3, '0');
  const number = withCheckCharacter(`${region}${birthYear}0101${sequence}`);
  return { type: 'resident-id', number, birthDate: `${birthYear}-01-01` };
}

/** The first of `count` serial numbers that nobody else is given. */
export async function reserveSerials(queries: Queries, count: number): Promise<number> {
  const [reserved] = await queries.query<{ first: string }>(sql`
    UPDATE "user".counters SET value = value + ${count} WHERE name = 'demo-documents'
    RETURNING value - ${count} AS first`);
  return Number(reserved?.first);
}

export async function insertPassengers(
  queries: Queries,
  passengers: FictitiousPassenger[],
): Promise<void> {
  const columns = `passenger (id uuid, "accountId" uuid, "isOwner" boolean, "realName" text,
    category text, "birthDate" date, "documentType" text, "maskedNumber" text,
    "sealedNumber" text, fingerprint bigint)`;
  await queries.query(sql`
    INSERT INTO "user".passengers (id, account_id, is_owner, real_name, category, birth_date,
      document_type, masked_number, sealed_number, fingerprint)
    SELECT * FROM ${rows(passengers, columns)}`);
}
