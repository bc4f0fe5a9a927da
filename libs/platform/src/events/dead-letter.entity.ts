import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('dead_letters')
export class DeadLetterRecord {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') topic!: string;
  /** Bytes, because text could not hold a message with a NUL in it. */
  @Column('bytea') message!: Buffer;
  @Column('text') reason!: string;
  @Column('timestamptz') failedAt!: Date;
}
