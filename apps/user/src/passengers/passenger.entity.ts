import { Column, Entity, PrimaryColumn } from 'typeorm';
import type { DocumentType, Passenger, PassengerCategory } from '#contracts';

@Entity('passengers')
export class SavedPassenger {
  @PrimaryColumn('uuid') id!: string;
  @Column('uuid') accountId!: string;
  @Column('boolean') isOwner!: boolean;
  /** Whether a clerk has seen the owner's document. Of all who typed it, one at most has this. */
  @Column('boolean') verified!: boolean;
  @Column('text') realName!: string;
  @Column('text') category!: PassengerCategory;
  @Column('date', { nullable: true }) birthDate!: string | null;
  @Column('text', { nullable: true }) phone!: string | null;
  @Column('text') documentType!: DocumentType;
  @Column('text') maskedNumber!: string;
  @Column('text') sealedNumber!: string;
  @Column('bigint') fingerprint!: string;
}

export type PassengerColumns = Omit<SavedPassenger, 'id' | 'accountId' | 'isOwner' | 'verified'>;

export function presentPassenger(saved: SavedPassenger): Passenger {
  const { id, realName, category, birthDate, phone, isOwner } = saved;
  const document = { type: saved.documentType, number: saved.maskedNumber };
  return { id, realName, category, document, birthDate, phone, isOwner };
}
