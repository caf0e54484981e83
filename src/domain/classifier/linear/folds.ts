import { keyOf } from "../../base/hash.js"

export interface Fold<A> {
  readonly seen: ReadonlyArray<A>
  readonly unseen: ReadonlyArray<A>
}

/**
 * Deals whole groups, such as conversations, into at most `count` folds. Each item is unseen in one of them.
 * A single group can't be split, and gives no fold.
 */
export const foldsOf = <A>(
  items: ReadonlyArray<A>,
  groupOf: (item: A) => string,
  count: number,
): ReadonlyArray<Fold<A>> => {
  const groups = [...new Set(items.map(groupOf))].sort((a, b) => keyOf(a) - keyOf(b))
  const foldOf = new Map(groups.map((group, at) => [group, at % count]))
  return Array.from({ length: groups.length > 1 ? Math.min(count, groups.length) : 0 }, (_, fold) => ({
    seen: items.filter((item) => foldOf.get(groupOf(item)) !== fold),
    unseen: items.filter((item) => foldOf.get(groupOf(item)) === fold),
  }))
}
