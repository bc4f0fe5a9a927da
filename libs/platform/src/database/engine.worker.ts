import { on } from 'node:events';
import { fsyncSync, writeSync } from 'node:fs';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
}

/** How the errors begin that end a server's process. No stored value can be spelt so. */
const LAST_WORDS = ['PANIC', 'FATAL'].map((level) => Buffer.from(`S${level}\0V${level}\0`));

/** PGlite swallows whatever is thrown at it, and would go on with a broken engine, or hang. */
function halt(reason: string): never {
  writeSync(2, `The database cannot go on: ${reason}\n`);
  process.exit(1);
}

function haltIfFatal(reply: Buffer): void {
  for (const words of LAST_WORDS) {
    const start = reply.indexOf(words);
    if (start >= 0) halt(/\0M([^\0]*)/.exec(reply.toString('utf8', start))?.[1] ?? 'unknown');
  }
}

async function open(folder: string | undefined): Promise<PGlite> {
  const engine = await PGlite.create(folder, {
    extensions: { btree_gist },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== '-F'),
      ...['-c', 'wal_sync_method=fsync'],
    ],
  });
  // PGlite's file system ignores fsync unless it is given this hook.
  (engine.Module as unknown as NodeFileSystem).NODEFS.stream_ops.fsync = ({ nfd }) => {
    try {
      if (nfd !== undefined) fsyncSync(nfd);
    } catch (error) {
      halt(String(error));
    }
    return 0;
  };
  return engine;
}

/** Speaks PostgreSQL's wire protocol, a message of whole commands at a time, until it gets null. */
async function serve(port: MessagePort): Promise<void> {
  const engine = await open(workerData as string | undefined);
  port.postMessage('ready');
  for await (const [request] of on(port, 'message') as AsyncIterable<[Uint8Array | null]>) {
    if (!request) break;
    const reply: Uint8Array[] = [];
    await engine.execProtocolRawStream(request, {
      onRawData: (bytes) => {
        // The bytes are a view of the engine's memory, which it will use again.
        const part = Buffer.from(bytes);
        haltIfFatal(part);
        reply.push(part);
      },
    });
    port.postMessage(Buffer.concat(reply));
  }
  await engine.close();
}

if (parentPort) await serve(parentPort);
