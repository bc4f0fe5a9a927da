import { audit } from '../audit/audit.js';
import { withServices, type Target } from '../running/with-services.js';

const MAX_SHOWN = 50;

export async function runAudit(target: Target): Promise<void> {
  const { orders, breaches, gaveUp } = await withServices(target, audit);
  for (const breach of breaches.slice(0, MAX_SHOWN)) console.log(breach);
  if (breaches.length > MAX_SHOWN) console.log(`…and ${breaches.length - MAX_SHOWN} more`);
  if (gaveUp) console.log('There are too many breaches to go on, so later orders were not checked');
  console.log(`Orders checked: ${orders}. Breaches: ${breaches.length}.`);
  if (breaches.length > 0) process.exitCode = 1;
}
