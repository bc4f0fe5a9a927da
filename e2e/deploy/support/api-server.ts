import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { Agent, request } from 'undici';
import { freePort } from '#stack';
import { makeCertificates } from './certificates.js';
import type { Manifest } from './manifests.js';
import { answers } from './serving.js';
import { tool, type Workshop } from './workshop.js';

/** A real kube-apiserver and etcd. Nothing acts on what they store: there is no node. */
export async function startApiServer(workshop: Workshop) {
  const etcd = await startEtcd(workshop);
  const { ca, certificate, key } = await makeCertificates(workshop.path('certificates'));
  const token = randomUUID();
  await writeFile(workshop.path('tokens.csv'), `${token},test,test,system:masters\n`);
  const port = await freePort();
  const dispatcher = new Agent({ connect: { ca } });
  workshop.keep({ stop: () => dispatcher.close() });

  const call = async (method: string, path: string, body?: object) => {
    const answer = await request(`https://127.0.0.1:${port}${path}`, {
      method,
      dispatcher,
      headers: { authorization: `Bearer ${token}`, 'content-type': 'application/apply-patch+yaml' },
      body: body && JSON.stringify(body),
    });
    const { statusCode: status, headers } = answer;
    return { status, warning: headers.warning, text: await answer.body.text() };
  };

  await workshop.start({
    name: 'kube-apiserver',
    command: await tool('kube-apiserver', 'kubernetes-server=1.34'),
    args: [
      ...['--bind-address=127.0.0.1', '--advertise-address=127.0.0.1', `--secure-port=${port}`],
      ...[`--etcd-servers=${etcd}`, `--token-auth-file=${workshop.path('tokens.csv')}`],
      ...[`--tls-cert-file=${certificate}`, `--tls-private-key-file=${key}`],
      ...[`--service-account-key-file=${key}`, `--service-account-signing-key-file=${key}`],
      ...['--service-account-issuer=https://localhost', '--service-cluster-ip-range=10.96.0.0/24'],
      ...['--anonymous-auth=false', '--endpoint-reconciler-type=none', '--allow-privileged'],
    ],
    stopSignal: 'SIGKILL',
    isReady: async () => (await call('GET', '/readyz')).status === 200,
  });

  /** As `kubectl apply --server-side`. Gives the server's complaint or warning, if it has one. */
  return async (manifest: Manifest) => {
    const query = '?fieldManager=test&fieldValidation=Strict';
    const { status, warning, text } = await call('PATCH', pathOf(manifest) + query, manifest);
    return status < 300 ? warning : (JSON.parse(text).message as string);
  };
}

async function startEtcd(workshop: Workshop) {
  const url = `http://127.0.0.1:${await freePort()}`;
  const peer = `http://127.0.0.1:${await freePort()}`;
  await workshop.start({
    name: 'etcd',
    command: await tool('etcd', 'etcd=3'),
    args: [
      ...[`--data-dir=${workshop.path('etcd')}`, `--initial-cluster=default=${peer}`],
      ...[`--listen-client-urls=${url}`, `--advertise-client-urls=${url}`],
      ...[`--listen-peer-urls=${peer}`, `--initial-advertise-peer-urls=${peer}`],
    ],
    isReady: answers(`${url}/health`),
  });
  return url;
}

function pathOf({ apiVersion, kind, metadata: { namespace, name } }: Manifest) {
  const group = apiVersion === 'v1' ? '/api/v1' : `/apis/${apiVersion}`;
  const plural = `${kind.toLowerCase().replace(/y$/, 'ie').replace(/ss$/, 'sse')}s`;
  return `${group}${namespace ? `/namespaces/${namespace}` : ''}/${plural}/${name}`;
}
