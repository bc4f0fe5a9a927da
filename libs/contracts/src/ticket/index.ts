export * from './booking-api.js';
export * from './events.js';
export * from './operator-api.js';
