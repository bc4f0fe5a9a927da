import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Payment, PaymentPurpose, WayToPay } from '#contracts';
import { sql } from '#platform';
import { AmountColumn } from '../amount-column.js';

/** One attempt to pay a bill. */
@Entity('payments')
export class PaymentRecord {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') purpose!: PaymentPurpose;
  @Column('uuid') subjectId!: string;
  @Column('uuid') orderId!: string;
  /** Whose bill it is. */
  @Column('uuid') accountId!: string;
  /** Who started the payment. Cash is in this account's till. */
  @Column('uuid') payerId!: string;
  @AmountColumn() amount!: number;
  @Column('text') currency!: string;
  @Column('text') description!: string;
  @Column('text') provider!: WayToPay;
  /** The provider's own id for the attempt, if it gives one at the start. */
  @Column('text', { nullable: true }) reference!: string | null;
  @Column('text', { nullable: true }) checkoutUrl!: string | null;
  @Column('text') status!: Payment['status'];
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz') expiresAt!: Date;
  @Column('timestamptz', { nullable: true }) paidAt!: Date | null;
}

/** Reads a `PaymentRecord` in hand-written SQL. */
export const PAYMENT_COLUMNS = sql`
  id, purpose, subject_id AS "subjectId", order_id AS "orderId", account_id AS "accountId",
  payer_id AS "payerId", amount::float8, currency, description, provider, reference,
  checkout_url AS "checkoutUrl", status, created_at AS "createdAt", expires_at AS "expiresAt",
  paid_at AS "paidAt"`;
