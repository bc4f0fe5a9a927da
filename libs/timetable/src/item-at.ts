/** The item at a position that is known to exist. */
export function itemAt<Item>(items: ArrayLike<Item>, position: number): Item {
  const item = items[position];
  if (item === undefined) throw new RangeError(`No item ${position} among ${items.length}`);
  return item;
}
