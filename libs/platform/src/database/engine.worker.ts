import { on } from 'node:events';
import { fsyncSync } from 'node:fs';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { PGlite } from '@electric-sql/pglite';
import { btree_gist } from '@electric-sql/pglite/contrib/btree_gist';

interface NodeFileSystem {
  NODEFS: { stream_ops: { fsync?: (stream: { nfd?: number }) => number } };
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
    if (nfd !== undefined) fsyncSync(nfd);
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
    // The bytes are a view of the engine's memory, which it will use again.
    await engine.execProtocolRawStream(request, {
      onRawData: (bytes) => reply.push(bytes.slice()),
    });
    port.postMessage(Buffer.concat(reply));
  }
  await engine.close();
}

if (parentPort) await serve(parentPort);
