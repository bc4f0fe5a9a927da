export * from './api.js';
export * from './events.js';
export * from './open-bills.js';
