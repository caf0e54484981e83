import { keyOf } from "../../base/hash.js"
import { byText } from "../../base/statistics/summaries.js"

/** One split of some items: those that a model is trained on, and those that it is then tried on. */
export interface Fold<A> {
  readonly seen: ReadonlyArray<A>
  readonly unseen: ReadonlyArray<A>
}

/**
 * Deals whole groups, such as conversations, into at most `count` folds. Each item is unseen in one of them. The
 * groups of one label are dealt in a row, so a rare label is spread over the folds. A single group gives no fold.
 */
export const foldsOf = <A>(
  items: ReadonlyArray<A>,
  groupOf: (item: A) => string,
  count: number,
  labelOf: (item: A) => string = () => "",
): ReadonlyArray<Fold<A>> => {
  const groups = [...new Map(items.map((item) => [groupOf(item), labelOf(item)]))]
    .map(([name, label]) => ({ name, label, place: keyOf(name) }))
    .sort((a, b) => byText(a.label, b.label) || a.place - b.place)
  const foldOfGroup = new Map(groups.map(({ name }, at) => [name, at % count]))
  const folds = items.map((item) => foldOfGroup.get(groupOf(item)))
  return Array.from({ length: groups.length > 1 ? Math.min(count, groups.length) : 0 }, (_, fold) => ({
    seen: items.filter((_, at) => folds[at] !== fold),
    unseen: items.filter((_, at) => folds[at] === fold),
  }))
}
