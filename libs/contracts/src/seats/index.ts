export * from './carriage.js';
export {
  berthLevelSchema,
  carriageNumberSchema,
  seatLabel,
  seatLabelSchema,
  type Accommodation,
  type BerthLevel,
} from './labels.js';
export * from './packing.js';
export * from './preferences.js';
export * from './quota.js';
export * from './sales-channel.js';
export * from './seat-map.js';
