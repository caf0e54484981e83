/** A 30-bit hash of a word or an n-gram. V8 keeps an integer of that size unboxed on every platform. */
export type Key = number

export const keyBits = 30

/** FNV-1a's starting state. */
export const emptyState = 0x811c9dc5 | 0

/** Takes one more character into a running hash. */
export const feed = (state: number, code: number): number => Math.imul(state ^ code, 0x01000193)

/** Ends a running hash, and spreads it evenly over all bits of a key. */
export const seal = (state: number): Key => Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) >>> (32 - keyBits)

/** The key of a text, or of a part of it. */
export const keyOf = (text: string, start = 0, end = text.length): Key => {
  let state = emptyState
  for (let at = start; at < end && at < text.length; at++) state = feed(state, text.charCodeAt(at))
  return seal(state)
}

/** The key of one thing followed by another. */
export const pair = (first: Key, second: Key): Key => seal((Math.imul(first, 0x9e3779b1) + second) | 0)

/** Tells one text from another without keeping either, and guards against no attacker. */
export const digestOf = (text: string): number => {
  let state = emptyState
  for (let index = 0; index < text.length; index++) state = feed(state, text.charCodeAt(index))
  return state
}
