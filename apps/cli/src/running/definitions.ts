import type { ServiceName } from '#contracts';
import type { ServiceDefinition } from '#platform';

/** Loaded on demand, so that a process holds only the services that it runs. */
export const DEFINITIONS: Record<ServiceName, () => Promise<ServiceDefinition>> = {
  ticket: async () => (await import('#ticket')).ticketService,
  order: async () => (await import('#order')).orderService,
  pay: async () => (await import('#pay')).payService,
  user: async () => (await import('#user')).userService,
};
