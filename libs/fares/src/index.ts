export { ageOn, categoryOn, isSeniorOn, lacksAdult } from './categories.js';
export type { FareStop } from './fare-source.js';
export type { FareQuery, Fares } from './fares.js';
export * from './fees.js';
export { ZoneFares } from './pair-fares.js';
export { type NotForSale, type Product, Products } from './products.js';
export * from './sale-window.js';
export { trainMatcher, type TrainName } from './train-matcher.js';
