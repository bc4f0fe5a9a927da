export * from './booking-api.js';
export * from './events.js';
export * from './import-api.js';
export * from './journey-api.js';
export * from './operator-api.js';
export * from './change-api.js';
export * from './search-api.js';
export * from './waitlist-api.js';
