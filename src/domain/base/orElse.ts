/** What a call gives, or `fallback` where it throws. */
export const orElse = <A, B>(call: () => A, fallback: B): A | B => {
  try {
    return call()
  } catch {
    return fallback
  }
}
