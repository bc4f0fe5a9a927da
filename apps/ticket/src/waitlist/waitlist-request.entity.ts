import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Entry } from './entry.js';

/** For reading. Requests are written in batches, by the writer. */
@Entity('waitlist_requests')
export class WaitlistRecord {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') accountId!: string;
  @Column('timestamptz', { nullable: true }) dueAt!: Date | null;
  @Column('json') entry!: Entry;
}
