import { Column, Entity, PrimaryColumn } from 'typeorm';

@Entity('draws')
export class NumberDraw {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') name!: string;
  @Column('int') size!: number;
  /** In the order that they are given out. It is never read out of the database. */
  @Column('int', { array: true, select: false }) numbers!: number[];
  @Column('int') entrants!: number;
  @Column('boolean') closed!: boolean;
}

@Entity('draw_entries')
export class DrawEntry {
  @PrimaryColumn('uuid') drawId!: string;
  @PrimaryColumn('uuid') accountId!: string;
  @Column('int') number!: number;
}
