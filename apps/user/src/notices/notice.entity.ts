import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { NoticeFacts } from '#contracts';

@Entity('notices')
export class StoredNotice {
  @PrimaryColumn('uuid') accountId!: string;
  /** Derived from the notice's cause and kind, so that a repeated event adds nothing. */
  @PrimaryColumn('uuid') id!: string;
  @Column('timestamptz') createdAt!: Date;
  @Column('json') facts!: NoticeFacts;
}
