/** `1 turn`, `1,200 turns`. */
export const counted = (count: number, noun: string): string =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`

const shownIds = 3

/** `a, b, c and 12 more`. */
export const firstFew = (ids: ReadonlyArray<string>): string =>
  ids.slice(0, shownIds).join(", ") +
  (ids.length > shownIds ? ` and ${(ids.length - shownIds).toLocaleString("en")} more` : "")
