import type { Client } from 'pg';
import type { Sql } from 'sql-template-tag';
import type { DataSource, EntityManager, QueryRunner } from 'typeorm';
import { runPrepared } from './prepared.js';

const URGENT_TIMEOUT_MS = 10_000;

/** What a database and a transaction both offer: entities through `manager`, and plain SQL. */
export type Queries = Pick<Database, 'manager' | 'query'>;

async function connectionOf(runner: QueryRunner): Promise<Client> {
  return (await runner.connect()) as Client;
}

export class Transaction {
  readonly committed: (() => void)[] = [];

  constructor(private readonly runner: QueryRunner) {}

  get manager(): EntityManager {
    return this.runner.manager;
  }

  async query<Row>(statement: Sql): Promise<Row[]> {
    return runPrepared(await connectionOf(this.runner), statement);
  }

  afterCommit(action: () => void): void {
    this.committed.push(action);
  }
}

export class Database {
  constructor(
    private readonly source: DataSource,
    private readonly isRemote = false,
  ) {}

  get manager(): EntityManager {
    return this.source.manager;
  }

  /**
   * One statement, which is atomic however many tables it writes. An `urgent` one has a queue behind
   * it, so a connection that has gone silent, as in a failover, is dropped rather than waited on.
   */
  async query<Row>(statement: Sql, options: { urgent?: true } = {}): Promise<Row[]> {
    const runner = this.source.createQueryRunner();
    let timer: NodeJS.Timeout | undefined;
    try {
      const connection = await connectionOf(runner);
      if (options.urgent && this.isRemote) {
        timer = setTimeout(() => void connection.end(), URGENT_TIMEOUT_MS);
      }
      return await runPrepared(connection, statement);
    } finally {
      clearTimeout(timer);
      await runner.release();
    }
  }

  /**
   * `work` must use only the transaction, and call no service, bus or provider: standalone has one
   * connection, and would wait for itself for ever.
   */
  async transaction<Result>(work: (transaction: Transaction) => Promise<Result>): Promise<Result> {
    const runner = this.source.createQueryRunner();
    const transaction = new Transaction(runner);
    try {
      const result = await runner.manager.transaction(() => work(transaction));
      for (const action of transaction.committed) action();
      return result;
    } finally {
      await runner.release();
    }
  }

  close(): Promise<void> {
    return this.source.destroy();
  }
}
