export * from './api.js';
export * from './traveller.js';
