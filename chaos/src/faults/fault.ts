import type { Dice } from '../dice.js';
import type { Span } from '../history.js';
import type { Scene } from '../scene.js';

/** Does its harm from outside the product, and undoes it. A kill answers when its part was down. */
export type Injection = (scene: Scene, dice: Dice) => Promise<Span | undefined>;
