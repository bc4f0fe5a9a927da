export { categoryOn, isSeniorOn, lacksAdult } from './categories.js';
export type { FareStop } from './fare-source.js';
export type { Fares } from './fares.js';
export * from './fees.js';
export { ZoneFares } from './pair-fares.js';
export { type Product, Products } from './products.js';
export * from './sale-window.js';
export { trainMatcher, type TrainName } from './train-matcher.js';
