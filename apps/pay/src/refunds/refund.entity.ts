import { Column, Entity, JoinColumn, ManyToOne, PrimaryColumn } from 'typeorm';
import type { RefundRequested, WayToPay } from '#contracts';
import { AmountColumn } from '../amount-column.js';
import { PaymentRecord } from '../payments/payment.entity.js';

@Entity('refunds')
export class RefundRecord {
  @PrimaryColumn('uuid') id!: string;
  @ManyToOne(() => PaymentRecord, { eager: true, nullable: false })
  @JoinColumn({ name: 'payment_id' })
  payment!: PaymentRecord;
  @AmountColumn() amount!: number;
  @AmountColumn() fee!: number;
  @Column('text') reason!: RefundRequested['reason'];
  /** How the money goes back: in cash at a window, or else the way that it came. */
  @Column('text') provider!: WayToPay;
  @Column('timestamptz') createdAt!: Date;
  @Column('timestamptz', { nullable: true }) paidAt!: Date | null;
  @Column('integer') attempts!: number;
  @Column('text', { nullable: true }) lastError!: string | null;
  /** Null once paid, and while cash waits to be collected. */
  @Column('timestamptz', { nullable: true }) nextAttemptAt!: Date | null;
}
