export const countOf = <A>(items: ReadonlyArray<A>, holds: (item: A) => boolean): number =>
  items.reduce((count, item) => (holds(item) ? count + 1 : count), 0)

/** The amounts that are known. */
export const known = <A>(items: ReadonlyArray<A>, amountOf: (item: A) => number | null): Float64Array => {
  const amounts = new Float64Array(items.length)
  let count = 0
  for (const item of items) {
    const amount = amountOf(item)
    if (amount !== null) amounts[count++] = amount
  }
  return amounts.subarray(0, count)
}

type Numbers = ReadonlyArray<number> | Float64Array

export const sum = (values: Numbers): number => {
  let total = 0
  for (const value of values) total += value
  return total
}

export const mean = (values: Numbers): number | null => (values.length === 0 ? null : sum(values) / values.length)

/** Sorts once and gives any quantile, interpolated between neighbours as R and NumPy do by default. */
export const quantiles = (values: Numbers): ((share: number) => number | null) => {
  const sorted = new Float64Array(values).sort()
  return (share) => {
    const place = share * (sorted.length - 1)
    const below = sorted[Math.floor(place)]
    const above = sorted[Math.ceil(place)]
    return below === undefined || above === undefined ? null : below + (above - below) * (place % 1)
  }
}

/** By UTF-16 unit, which unlike a collation is the same on every machine. */
export const byText = (a: string, b: string): number => (a < b ? -1 : a > b ? 1 : 0)

/** Groups in the order of their keys. An item without a key is in none. */
export const groups = <A>(
  items: ReadonlyArray<A>,
  keyOf: (item: A) => string | null,
): ReadonlyArray<readonly [key: string, members: readonly [A, ...Array<A>]]> => {
  const found = new Map<string, [A, ...Array<A>]>()
  for (const item of items) {
    const key = keyOf(item)
    if (key === null) continue
    const members = found.get(key)
    if (members) members.push(item)
    else found.set(key, [item])
  }
  return [...found].sort(([a], [b]) => byText(a, b))
}
