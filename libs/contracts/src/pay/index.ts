export * from './api.js';
export * from './events.js';
export * from './open-bills.js';
export * from './payment.js';
export * from './sandbox-api.js';
export * from './ledger-api.js';
