export * from './account-api.js';
export * from './api.js';
export * from './draw-api.js';
export { emailSchema, usernameSchema, type IdentityDocument, type Language } from './fields.js';
export * from './notices.js';
export * from './passenger-api.js';
export * from './staff-api.js';
export * from './traveller.js';
export * from './oversight-api.js';
