/** The first index in `[from, to)` where `holds` is true, or `to`. `holds` must be false, then true. */
export function firstWhere(from: number, to: number, holds: (index: number) => boolean): number {
  let low = from;
  let high = to;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (holds(middle)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** As `firstWhere`, and quicker when the answer lies near `from`. */
export function firstNear(from: number, to: number, holds: (index: number) => boolean): number {
  let low = from;
  let step = 1;
  while (low + step <= to && !holds(low + step - 1)) {
    low += step;
    step *= 2;
  }
  return firstWhere(low, Math.min(to, low + step - 1), holds);
}

export function compare<T extends string | number | bigint>(left: T, right: T): number {
  return left < right ? -1 : left > right ? 1 : 0;
}

export function sharedLength<T>(left: ArrayLike<T>, right: ArrayLike<T>): number {
  const most = Math.min(left.length, right.length);
  let length = 0;
  while (length < most && left[length] === right[length]) length++;
  return length;
}

export function groupBy<Item, Name>(items: Iterable<Item>, nameOf: (item: Item) => Name): Map<Name, Item[]> {
  const groups = new Map<Name, Item[]>();
  for (const item of items) {
    const name = nameOf(item);
    const group = groups.get(name);
    if (group) group.push(item);
    else groups.set(name, [item]);
  }
  return groups;
}

export function itemsAt<Item>(items: readonly Item[], indexes: Uint32Array): Item[] {
  // Pushed, since an array that is made with its length splices half as fast.
  const found: Item[] = [];
  for (let at = 0; at < indexes.length; at++) found.push(items[indexes[at]!]!);
  return found;
}
