import { SERVICES } from '#contracts';
import { startApiServer } from './support/api-server.js';
import {
  containerOf,
  environmentOf,
  newSecrets,
  ofKind,
  render,
  workload,
  workloads,
  type Manifest,
} from './support/manifests.js';
import { mayConnect, type Peer } from './support/network.js';
import { SLOW, useWorkshop } from './support/workshop.js';

const INGRESS = { namespace: { 'railhead/ingress': 'true' } };
const MONITORING = { namespace: { 'railhead/monitoring': 'true' } };
const NEIGHBOUR = { namespace: {} };
const INTERNET = { address: '203.0.113.1' };
const PRIVATE_NETWORK = { address: '10.1.2.3' };

const workshop = useWorkshop();
let apply: Awaited<ReturnType<typeof startApiServer>>;
beforeAll(async () => {
  apply = await startApiServer(workshop);
}, SLOW);

/** Pod Security only warns of a template. What it refuses is the pod that a controller makes. */
function podOf({ metadata: { name, namespace }, spec }: Manifest): Manifest {
  const claims = (spec.volumeClaimTemplates ?? []).map(({ metadata }: Manifest) => ({
    name: metadata.name,
    persistentVolumeClaim: { claimName: metadata.name },
  }));
  const { metadata, spec: pod } = structuredClone(spec.template);
  return {
    apiVersion: 'v1',
    kind: 'Pod',
    metadata: { ...metadata, name, namespace },
    spec: { ...pod, volumes: [...(pod.volumes ?? []), ...claims] },
  };
}

describe.each(['trial', 'production'])('the %s overlay', (overlay) => {
  let manifests: Manifest[];
  beforeAll(async () => {
    manifests = await render(overlay);
  }, SLOW);
  const names = () => workloads(manifests).map(({ metadata }) => metadata.name as string);
  const reachedBy = (from: Peer, port: number) =>
    new Set(names().filter((name) => mayConnect(manifests, from, name, port)));
  const reaching = (to: Peer, port: number) =>
    new Set(names().filter((name) => mayConnect(manifests, name, to, port)));

  test('is accepted without a warning, with a pod of each workload, and then again', async () => {
    for (const manifest of [...manifests, ...workloads(manifests).map(podOf), ...manifests]) {
      const name = `${manifest.kind} ${manifest.metadata.name}`;
      expect([name, await apply(manifest)]).toEqual([name, undefined]);
    }
  });

  test('control: its namespace refuses a privileged pod, and a misspelt field', async () => {
    const pod = podOf(workload(manifests, 'gateway'));
    pod.metadata.name = 'control';
    pod.spec.containers[0].securityContext = { privileged: true };
    expect(await apply(pod)).toMatch(/violates PodSecurity "restricted:latest": privileged/);
    pod.spec.containers[0].securityContext = { priviledged: false };
    expect(await apply(pod)).toContain('priviledged');
  });

  test('holds no secret, and refers only to those that the manual has you make', async () => {
    expect(ofKind(manifests, 'Secret')).toEqual([]);
    const secrets =
      overlay === 'trial'
        ? { railhead: await newSecrets('POSTGRES_PASSWORD', 'REDIS_PASSWORD', 'DEMO_PASSWORD') }
        : {
            railhead: await newSecrets(),
            'railhead-servers': { KAFKA_USERNAME: 'a', KAFKA_PASSWORD: 'b', REDIS_URL: 'c' },
          };
    const holders = workloads(manifests).filter(
      (each) => 'RAILHEAD_DOCUMENT_KEY' in environmentOf(containerOf(each), manifests, secrets),
    );
    expect(holders).toEqual([workload(manifests, 'user')]);
  });

  test('lets only the gateway be reached from outside', () => {
    expect(ofKind(manifests, 'Service').filter(({ spec }) => spec.type)).toEqual([]);
    for (const { spec } of ofKind(manifests, 'Ingress')) {
      expect(spec.rules).toMatchObject([
        { http: { paths: [{ backend: { service: { name: 'gateway' } } }] } },
      ]);
    }
    expect(reachedBy(INGRESS, 8080)).toEqual(new Set(['gateway']));
    expect(reachedBy(INGRESS, 9090).size).toBe(0);
    for (const port of [8080, 9090, 5432, 6379, 9092]) {
      for (const from of [NEIGHBOUR, INTERNET]) expect(reachedBy(from, port).size).toBe(0);
    }
  });

  test('lets each pod reach what it needs', () => {
    const server = (name: string) => (overlay === 'trial' ? name : PRIVATE_NETWORK);
    for (const service of SERVICES) {
      expect(reaching(service, 8080)).toEqual(new Set(['gateway', ...SERVICES]));
    }
    expect(reaching(NEIGHBOUR, 53)).toEqual(new Set(names()));
    expect(reaching(server('postgres'), 5432)).toEqual(new Set(['migrate', ...SERVICES]));
    expect(reaching(server('kafka'), 9092)).toEqual(new Set(SERVICES));
    expect(reaching(server('redis'), 6379)).toEqual(new Set(['ticket']));
    expect(reaching(INTERNET, 443)).toEqual(new Set(['pay']));
    expect(reaching(PRIVATE_NETWORK, 443).size).toBe(0);
    expect(reaching(INTERNET, 587)).toEqual(new Set(['user']));
  });

  test('lets Prometheus scrape the port that each pod announces', () => {
    for (const { metadata, spec } of ofKind(manifests, 'Deployment')) {
      const port = Number(spec.template.metadata.annotations['prometheus.io/port']);
      expect(reachedBy(MONITORING, port)).toContain(metadata.name);
    }
  });
});

test('production asks for the memory of a busy replica, which a full node would otherwise evict', async () => {
  for (const deployment of ofKind(await render('production'), 'Deployment')) {
    const [, mebibytes] = /^(\d+)Mi$/.exec(containerOf(deployment).resources.requests.memory)!;
    expect(Number(mebibytes)).toBeGreaterThan(deployment.metadata.name === 'ticket' ? 550 : 350);
  }
});
