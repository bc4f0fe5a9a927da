import type { SalesChannel, StaffRole } from '#contracts';

export function defaultChannel(role: StaffRole): SalesChannel {
  return role === 'agent' ? 'agent' : 'station';
}
