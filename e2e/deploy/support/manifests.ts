import { join } from 'node:path';
import { parseEnv } from 'node:util';
import { execa } from 'execa';
import { parseAllDocuments } from 'yaml';
import { CHECKOUT, tool } from './workshop.js';

export const KUBERNETES = join(CHECKOUT, 'deploy/kubernetes');

export type Manifest = Record<string, any>;
export type Secrets = Record<string, Record<string, string | undefined>>;

export async function render(overlay: string): Promise<Manifest[]> {
  const kustomize = await tool('kustomize', 'kustomize=5');
  const { stdout } = await execa(kustomize, ['build', join(KUBERNETES, overlay)]);
  return parseAllDocuments(stdout).map((document) => document.toJS());
}

export const ofKind = (manifests: Manifest[], ...kinds: string[]) =>
  manifests.filter(({ kind }) => kinds.includes(kind));

export const workloads = (manifests: Manifest[]) =>
  ofKind(manifests, 'Deployment', 'StatefulSet', 'Job');

export const workload = (manifests: Manifest[], name: string) =>
  workloads(manifests).find(({ metadata }) => metadata.name === name)!;

export const containerOf = ({ spec }: Manifest) => spec.template.spec.containers[0];

export async function newSecrets(...further: string[]) {
  const { stdout } = await execa('sh', [join(KUBERNETES, 'new-secrets.sh'), ...further]);
  return parseEnv(stdout) as Record<string, string>;
}

/** As the kubelet makes it: `$(NAME)` sees only what came before. Throws on what is missing. */
export function environmentOf(container: Manifest, manifests: Manifest[], secrets: Secrets) {
  const need = <Value>(value: Value | undefined, what: unknown) => {
    if (value === undefined) throw new Error(`Missing: ${JSON.stringify(what)}`);
    return value;
  };
  const environment: Record<string, string> = {};
  for (const { configMapRef, secretRef } of container.envFrom ?? []) {
    const source = configMapRef
      ? ofKind(manifests, 'ConfigMap').find(({ metadata }) => metadata.name === configMapRef.name)
          ?.data
      : (secrets[secretRef.name] ?? (secretRef.optional ? {} : undefined));
    Object.assign(environment, need(source, configMapRef ?? secretRef));
  }
  for (const { name, value, valueFrom } of container.env ?? []) {
    const reference = valueFrom?.secretKeyRef;
    environment[name] = reference
      ? need(secrets[reference.name]?.[reference.key], reference)
      : value.replace(/\$\((\w+)\)/g, (_: string, key: string) => need(environment[key], key));
  }
  return environment;
}
