export * from './caller.js';
export * from './endpoint.js';
export * from './problems.js';
export * from './values.js';
export * from './web-app.js';
export * from './bundle-api.js';
export * from './cause.js';
