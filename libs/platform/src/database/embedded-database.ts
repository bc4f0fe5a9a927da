import { once } from 'node:events';
import { cp, mkdir, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import pg from 'pg';
import { MINUTE, SERVICES } from '#contracts';
import { Background } from '../background.js';
import type { Log } from '../log.js';
import type { Connection } from './data-source.js';
import { EngineSocket } from './engine-socket.js';

/** The pool replaces a connection after an error, but the session keeps its statements. */
const FRESH_SESSION: object = {
  // The pool awaits this hook, though its type says otherwise.
  onConnect: (connection: pg.ClientBase) => connection.query('DEALLOCATE ALL'),
};

/**
 * PostgreSQL inside this process, on disk. It has a thread of its own, so a query holds up nothing
 * else and a second core is used. The caller must hold the folder's lock.
 */
export class EmbeddedDatabase {
  readonly connection: Connection;
  private readonly pool: pg.Pool;
  private readonly background: Background;
  private readonly checkpoints = pLimit(1);

  private constructor(
    private readonly thread: Worker,
    log: Log,
  ) {
    // The engine has one session, so every service queues for the same connection.
    const pool = new pg.Pool({
      stream: () => new EngineSocket(thread),
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      max: 1,
      idleTimeoutMillis: 0,
      ...FRESH_SESSION,
    });
    thread.once('exit', crash);
    this.pool = pool;
    this.connection = { driver: { Pool: sharedPool(pool) } };
    this.background = new Background(log);
    this.background.every(MINUTE, 'tidy the database', () => this.checkpoints(() => this.tidy()));
  }

  /** Without a folder, it is kept in memory. */
  static async open(folder: string | undefined, log: Log): Promise<EmbeddedDatabase> {
    // PGlite makes its files readable and writable by everyone, so their folder must not be.
    if (folder) await mkdir(folder, { recursive: true, mode: 0o700 });
    const script = new URL(import.meta.resolve('#database-thread'));
    const thread = new Worker(script, { workerData: folder, execArgv: [] });
    await once(thread, 'message');
    const database = new EmbeddedDatabase(thread, log);
    await database.pool.query('CREATE EXTENSION IF NOT EXISTS btree_gist');
    for (const service of SERVICES) {
      await database.pool.query(`CREATE SCHEMA IF NOT EXISTS "${service}"`);
    }
    return database;
  }

  /**
   * Copies the database while it is in use, as PostgreSQL's base backup does. No checkpoint comes
   * between, and the log is copied last, so replaying it mends any page that changed meanwhile.
   */
  copy(folder: string, target: string): Promise<void> {
    return this.checkpoints(async () => {
      const readControl = (): Promise<Buffer> => readFile(join(folder, 'global', 'pg_control'));
      const control = await this.holdingSession(async (session) => {
        await session.query('CHECKPOINT');
        return readControl();
      });
      const filter = (path: string): boolean => !['pg_wal', 'pgsql_tmp'].includes(basename(path));
      await cp(folder, target, { recursive: true, filter });
      await this.holdingSession(async () => {
        // The engine makes one of its own accord when enough has been written.
        if (!control.equals(await readControl())) throw new Error('A checkpoint came; try again');
        await cp(join(folder, 'pg_wal'), join(target, 'pg_wal'), { recursive: true });
      });
    });
  }

  async close(): Promise<void> {
    await this.background.stop();
    await this.pool.end();
    this.thread.off('exit', crash).postMessage(null);
    await once(this.thread, 'exit');
  }

  /** The engine writes nothing else while its one session is held. */
  private async holdingSession<Result>(
    work: (session: pg.PoolClient) => Promise<Result>,
  ): Promise<Result> {
    const session = await this.pool.connect();
    return work(session).finally(() => session.release());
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

/** Every query would wait for ever, whereas a restart recovers all that was committed. */
function crash(): never {
  throw new Error("The database's thread has ended");
}

/** TypeORM makes and ends a pool for each data source; this lends each the same one. */
function sharedPool(pool: pg.Pool): new () => object {
  return class {
    readonly on = (): void => undefined;
    readonly connect = pool.connect.bind(pool);
    readonly end = (done: () => void): void => done();
  };
}
