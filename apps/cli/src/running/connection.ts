import { serviceVariable, type ServiceName } from '#contracts';

export function connectionOf(service: ServiceName): { url: string } {
  const variable = serviceVariable(service, 'DATABASE_URL');
  const url = process.env[variable];
  if (!url) throw new Error(`${variable} is required`);
  // The driver would take anything else for a path, or part of a password for the host.
  if (!/^postgres(ql)?:\/\//.test(url) || !URL.canParse(url.replace('@/', '@socket/'))) {
    throw new Error(
      `${variable} must be a postgres:// URL, with any / ? or # in its password percent-encoded`,
    );
  }
  return { url };
}
