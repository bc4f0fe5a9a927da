export * from './time.js';
export { currencyDigits, toMinorUnits } from './operator/money.js';
export { DEFAULT_RULES, type Rules } from './operator/rules.js';
export * from './operator/settings.js';
export * from './seats/index.js';
