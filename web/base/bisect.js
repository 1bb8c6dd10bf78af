// This module holds the page's binary search.

/**
 * Counts the leading items for which a test holds. The items that pass must all come first.
 * @template T @param {T[]} items @param {(item: T) => boolean} test
 */
export function bisect(items, test) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
