import { hash } from 'node:crypto';
import { sumOf } from '#contracts';

/** Random choices that the same name repeats. */
export class Dice {
  private rolls = 0;

  constructor(private readonly name: string) {}

  between(least: number, most: number): number {
    const bytes = hash('sha256', `${this.name} ${this.rolls++}`, 'buffer');
    return least + (bytes.readUInt32BE() % (most - least + 1));
  }

  chance(percent: number): boolean {
    return this.between(1, 100) <= percent;
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[this.between(0, items.length - 1)] as Item;
  }

  shuffle<Item>(items: readonly Item[]): Item[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  weighted<Key extends string>(weights: Record<Key, number>): Key {
    const entries = Object.entries(weights) as [Key, number][];
    let roll = this.between(
      1,
      sumOf(entries, ([, weight]) => weight),
    );
    return entries.find(([, weight]) => (roll -= weight) <= 0)?.[0] as Key;
  }
}
