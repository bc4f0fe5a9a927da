export * from './api.js';
export * from './events.js';
export * from './issued-ticket-api.js';
export * from './order.js';
export * from './refund-api.js';
export * from './ticket-change-api.js';
export * from './manifest-api.js';
