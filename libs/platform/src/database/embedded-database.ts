import { fsyncSync } from 'node:fs';
import { mkdir } from 'node:fs/promises';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pg from 'pg';
import { MINUTE, SERVICES } from '#contracts';
import { Background } from '../background.js';
import type { Log } from '../log.js';
import type { Connection } from './data-source.js';

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** PostgreSQL inside this process, on disk. The caller must hold the folder's lock. */
export class EmbeddedDatabase {
  readonly connection: Connection;
  private readonly pool: pg.Pool;
  private readonly background: Background;

  private constructor(
    private readonly engine: PGlite,
    log: Log,
  ) {
    // The engine has one session, so every service queues for the same connection.
    const pool = new pg.Pool(
      Object.assign(createPgConfig(engine), { max: 1, idleTimeoutMillis: 0 }),
    );
    this.pool = pool;
    this.connection = { driver: { Pool: sharedPool(pool) } };
    this.background = new Background(log);
    this.background.every(MINUTE, 'tidy the database', () => this.tidy());
  }

  /** Without a folder, it is kept in memory. */
  static async open(folder: string | undefined, log: Log): Promise<EmbeddedDatabase> {
    // PGlite makes its files readable and writable by everyone, so their folder must not be.
    if (folder) await mkdir(folder, { recursive: true, mode: 0o700 });
    const engine = await PGlite.create(folder, {
      extensions: { btree_gist },
      startParams: [
        ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
        ...['-c', 'wal_sync_method=fsync'],
      ],
    });
    // PGlite's file system ignores fsync unless it is given this hook.
    (engine.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
      if (nfd !== undefined) fsyncSync(nfd);
      return 0;
    };
    await engine.exec('CREATE EXTENSION IF NOT EXISTS btree_gist');
    for (const service of SERVICES) await engine.exec(`CREATE SCHEMA IF NOT EXISTS "${service}"`);
    return new EmbeddedDatabase(engine, log);
  }

  /** Every query waits until `work` is done, so the files can be copied. */
  async whileStill(work: () => Promise<void>): Promise<void> {
    const session = await this.pool.connect();
    try {
      await session.query('CHECKPOINT');
      await work();
    } finally {
      session.release();
    }
  }

  async close(): Promise<void> {
    await this.background.stop();
    await this.pool.end();
    await this.engine.close();
  }

  /** PGlite has no background workers to do this. */
  private async tidy(): Promise<void> {
    const { rows } = await this.pool.query<{ name: string }>(`
      SELECT relid::regclass::text AS name FROM pg_stat_user_tables
      WHERE n_dead_tup + n_mod_since_analyze > 100 + n_live_tup / 5`);
    for (const { name } of rows) await this.pool.query(`VACUUM ANALYZE ${name}`);
    await this.pool.query('CHECKPOINT');
  }
}

/** TypeORM makes and ends a pool for each data source; this lends each the same one. */
function sharedPool(pool: pg.Pool): new () => object {
  return class {
    readonly on = (): void => undefined;
    readonly connect = pool.connect.bind(pool);
    readonly end = (done: () => void): void => done();
  };
}
