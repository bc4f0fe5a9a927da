/** 0 to size − 1, in an order that is uniformly random if `randomBelow` is (Fisher–Yates). */
export function shuffledNumbers(size: number, randomBelow: (limit: number) => number): number[] {
  const numbers: number[] = [];
  for (let next = 0; next < size; next++) {
    const place = randomBelow(next + 1);
    numbers.push(numbers[place] ?? next);
    numbers[place] = next;
  }
  return numbers;
}

/** Every number of a draw is as wide as its highest. */
export function labelOf(number: number, size: number): string {
  return String(number).padStart(String(size - 1).length, '0');
}
