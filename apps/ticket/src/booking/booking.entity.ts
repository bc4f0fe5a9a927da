import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { Booking } from '#contracts';

/** For reading. Bookings are written in batches, by the writer. */
@Entity('bookings')
export class BookingRecord {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') accountId!: string;
  @Column('boolean') unpaid!: boolean;
  @Column('simple-json') booking!: Booking;
}
