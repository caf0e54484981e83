const isLowSurrogate = (text: string, index: number): boolean => (text.charCodeAt(index) & 0xfc00) === 0xdc00

/** At most the first `length` UTF-16 units, never half of a surrogate pair: some servers refuse text that holds one. */
export const head = (text: string, length: number): string =>
  text.length <= length ? text : text.slice(0, isLowSurrogate(text, length) ? Math.max(0, length - 1) : length)

/** At most the last `length` UTF-16 units, never half of a surrogate pair. */
export const tail = (text: string, length: number): string => {
  const start = text.length - length
  return start <= 0 ? text : text.slice(isLowSurrogate(text, start) ? start + 1 : start)
}

/** Both ends of a long text, where a request and its closing question stand, in at most `length` units. */
export const ends = (text: string, length: number): string => {
  const half = Math.floor((length - 3) / 2)
  return text.length <= length ? text : `${head(text, half)}\n…\n${tail(text, half)}`
}
