import { cpSync, fsyncSync, readFileSync } from 'node:fs';
import { cp, mkdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';
import { createPgConfig } from '@electric-sql/pglite/node-postgres';
import pLimit from 'p-limit';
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
  private readonly checkpoints = pLimit(1);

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
    this.background.every(MINUTE, 'tidy the database', () => this.checkpoints(() => this.tidy()));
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

  /**
   * Copies the database while it is in use, as PostgreSQL's base backup does. No checkpoint comes
   * between, and the log is copied last, so replaying it mends any page that changed meanwhile.
   */
  copy(folder: string, target: string): Promise<void> {
    return this.checkpoints(async () => {
      await this.pool.query('CHECKPOINT');
      const filter = (path: string): boolean => !['pg_wal', 'pgsql_tmp'].includes(basename(path));
      await cp(folder, target, { recursive: true, filter });
      // The engine runs on this thread, so it writes nothing during a synchronous copy.
      cpSync(join(folder, 'pg_wal'), join(target, 'pg_wal'), { recursive: true });
      const control = (of: string): Buffer => readFileSync(join(of, 'global', 'pg_control'));
      if (!control(folder).equals(control(target))) throw new Error('A checkpoint came; try again');
    });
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
