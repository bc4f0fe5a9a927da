import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { SalesChannel } from '#contracts';

/** An application, such as a mobile app or a kiosk, whose key gives passengers a sales channel. */
@Entity('clients')
export class Client {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('text') channel!: SalesChannel;
  @Column('text', { select: false }) keyHash!: string;
  @Column('boolean') revoked!: boolean;
}
