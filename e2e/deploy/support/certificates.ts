import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';

/** A private authority, and a certificate from it for the servers on loopback. */
export async function makeCertificates(folder: string) {
  await mkdir(folder, { recursive: true });
  const files = {
    authority: join(folder, 'authority.pem'),
    certificate: join(folder, 'server.pem'),
    key: join(folder, 'server.key'),
  };
  const issue = (...options: string[]) =>
    execa('openssl', ['req', '-x509', '-newkey', 'rsa:2048', '-noenc', '-days', '2', ...options], {
      cwd: folder,
    });
  await issue('-subj', '/CN=Test authority', '-keyout', 'authority.key', '-out', files.authority);
  await issue(
    ...['-subj', '/CN=localhost', '-keyout', files.key, '-out', files.certificate],
    ...['-CA', files.authority, '-CAkey', 'authority.key'],
    ...['-addext', 'subjectAltName=DNS:localhost,IP:127.0.0.1'],
    ...['-addext', 'basicConstraints=CA:FALSE'],
  );
  return { ...files, ca: await readFile(files.authority, 'utf8') };
}

export type Certificates = Awaited<ReturnType<typeof makeCertificates>>;
