import { SERVICES, serviceVariable } from '#contracts';
import type { Environment } from './settings.js';

/** The least that a process starts with, every service being at these addresses. */
export function leastEnvironment(urls = ['http://127.0.0.1:1']): Environment {
  return {
    ...Object.fromEntries(SERVICES.map((name) => [serviceVariable(name, 'URL'), urls.join()])),
    RAILHEAD_INTERNAL_KEY: 'a test key'.repeat(4),
  };
}
