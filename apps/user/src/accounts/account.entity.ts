import { Column, Entity, PrimaryColumn } from 'typeorm';
import { Problem, type Language, type Role, type SalesChannel } from '#contracts';
import type { Queries, Transaction } from '#platform';

@Entity('accounts')
export class Account {
  @PrimaryColumn('uuid') id!: string;
  @Column('text') username!: string;
  @Column('text', { nullable: true }) email!: string | null;
  @Column('text', { nullable: true }) phone!: string | null;
  /** Null for a load test's buyers, who cannot log in. */
  @Column('text', { nullable: true }) passwordHash!: string | null;
  @Column('text') role!: Role;
  @Column('text') channel!: SalesChannel;
  @Column('text') language!: Language;
  @Column('boolean') emailVerified!: boolean;
  @Column('boolean') disabled!: boolean;
  /** While it is being deleted, the account cannot book. */
  @Column('timestamptz', { nullable: true }) frozenUntil!: Date | null;
}

/** A token outlives its deleted account until the gateways hear of it. */
function stillThere(account: Account | null): Account {
  if (!account) throw new Problem('unauthenticated');
  return account;
}

export async function callersAccount({ manager }: Queries, id: string): Promise<Account> {
  return stillThere(await manager.findOneBy(Account, { id }));
}

/** Changes to one account, its passengers and its sessions take turns on this lock. */
export async function lockAccount({ manager }: Transaction, id: string): Promise<Account> {
  const lock = { mode: 'for_no_key_update' } as const;
  return stillThere(await manager.findOne(Account, { where: { id }, lock }));
}
