/** Edits between two names, where swapping two neighbours counts as one. */
const distance = (from: string, to: string): number => {
  let beforeLast: ReadonlyArray<number> = []
  let last: ReadonlyArray<number> = Array.from({ length: to.length + 1 }, (_, index) => index)
  for (let i = 1; i <= from.length; i++) {
    const row = [i]
    for (let j = 1; j <= to.length; j++) {
      const swapped = from[i - 1] === to[j - 2] && from[i - 2] === to[j - 1]
      row[j] = Math.min(
        (last[j] ?? 0) + 1,
        (row[j - 1] ?? 0) + 1,
        (last[j - 1] ?? 0) + (from[i - 1] === to[j - 1] ? 0 : 1),
        swapped ? (beforeLast[j - 2] ?? 0) + 1 : Number.POSITIVE_INFINITY,
      )
    }
    beforeLast = last
    last = row
  }
  return last[to.length] ?? 0
}

/** The known name that `typed` is most likely a slip for, if any is close. */
export const nearest = (typed: string, known: Iterable<string>): string | undefined => {
  const allowed = Math.max(1, Math.floor(typed.length / 3))
  return [...known]
    .filter((name) => Math.abs(name.length - typed.length) <= allowed)
    .map((name) => ({ name, edits: distance(typed.toLowerCase(), name.toLowerCase()) }))
    .filter(({ edits }) => edits <= allowed)
    .sort((a, b) => a.edits - b.edits)[0]?.name
}

/** The end of an error message: ` (did you mean "x"?)`, or nothing. */
export const didYouMean = (typed: string, known: Iterable<string>): string => {
  const name = nearest(typed, known)
  return name === undefined ? "" : ` (did you mean "${name}"?)`
}
