import ipaddr from 'ipaddr.js';
import { ofKind, workload, type Manifest } from './manifests.js';

/** A workload by its name, a pod of another namespace, or an address outside the cluster. */
export type Peer = string | { namespace: Record<string, string> } | { address: string };

/** Whether the network policies let `from` open a TCP connection to `to`. */
export function mayConnect(manifests: Manifest[], from: Peer, to: Peer, port: number) {
  const labelsOf = (name: string) => workload(manifests, name).spec.template.metadata.labels;

  const covers = ({ podSelector, namespaceSelector, ipBlock }: Manifest, peer: Peer) => {
    if (typeof peer === 'string') return podSelector && selects(podSelector, labelsOf(peer));
    if ('namespace' in peer) return namespaceSelector && selects(namespaceSelector, peer.namespace);
    const holds = (range: string) => inRange(peer.address, range);
    return ipBlock && holds(ipBlock.cidr) && !ipBlock.except?.some(holds);
  };

  const allows = (pod: Peer, type: 'Ingress' | 'Egress', other: Peer) => {
    if (typeof pod !== 'string') return true;
    const policies = ofKind(manifests, 'NetworkPolicy').filter(
      ({ spec }) => spec.policyTypes.includes(type) && selects(spec.podSelector, labelsOf(pod)),
    );
    const rules = policies.flatMap(({ spec }) => spec[type.toLowerCase()] ?? []);
    const matches = ({ from, to, ports }: Manifest) =>
      ((from ?? to)?.some((each: Manifest) => covers(each, other)) ?? true) &&
      (ports?.some((each: Manifest) => port >= each.port && port <= (each.endPort ?? each.port)) ??
        true);
    return policies.length === 0 || rules.some(matches);
  };

  return allows(from, 'Egress', to) && allows(to, 'Ingress', from);
}

function selects({ matchLabels = {}, matchExpressions = [] }: Manifest, labels: Manifest) {
  return (
    Object.entries(matchLabels).every(([key, value]) => labels[key] === value) &&
    matchExpressions.every(
      ({ key, operator, values }: Manifest) => values.includes(labels[key]) === (operator === 'In'),
    )
  );
}

function inRange(address: string, range: string) {
  const [parsed, cidr] = [ipaddr.parse(address), ipaddr.parseCIDR(range)];
  return parsed.kind() === cidr[0].kind() && parsed.match(cidr);
}
