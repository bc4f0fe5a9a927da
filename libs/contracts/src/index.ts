export * from './time.js';
export { currencyDigits, toMinorUnits } from './operator/money.js';
export { DEFAULT_RULES, type Rules } from './operator/rules.js';
export * from './operator/settings.js';
export * from './seats/index.js';
export { formationOf } from './operator/formation.js';
export * from './operator/operator.js';
export { type FareTable, RATE_DIGITS, type Tariff } from './operator/tariff.js';
