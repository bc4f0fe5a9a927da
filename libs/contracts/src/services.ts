/** The services behind the gateway. Each owns the database schema of its name. */
export const SERVICES = ['ticket', 'order', 'pay', 'user'] as const;
export type ServiceName = (typeof SERVICES)[number];

/** The name of a setting that each service has its own of. */
export function serviceVariable(service: ServiceName, setting: 'URL' | 'DATABASE_URL'): string {
  return `RAILHEAD_${service.toUpperCase()}_${setting}`;
}
