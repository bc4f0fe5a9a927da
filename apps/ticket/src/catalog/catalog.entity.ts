import { Column, Entity, PrimaryColumn } from 'typeorm';

/** The one stored catalog. Its two documents are JSON, kept as text so that they compare exactly. */
@Entity('catalog')
export class CatalogRecord {
  @PrimaryColumn('boolean') onlyRow!: boolean;
  @Column('int') version!: number;
  @Column('text', { nullable: true }) operator!: string | null;
  @Column('text', { nullable: true }) timetable!: string | null;
}
