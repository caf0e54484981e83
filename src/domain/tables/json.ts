/** JSON as programs and people really write it. */

const mayNeedMending = /(?:^|[:,[])\s{0,80}(-?\d{16}|NaN)|,\s{0,80}[}\]]/
const tokens = /\\.|"|NaN|-?\d[\d.eE+-]*|,(?=\s{0,80}[}\]])/g

/**
 * Puts an integer beyond 2^53 in quotes, so that it keeps its digits, makes Python's `NaN` null, and drops a comma
 * after a last item. It takes one text piece by piece, cut anywhere but inside a number or an escape.
 */
export const jsonMender = (): ((text: string) => string) => {
  let inString = false
  return (text) =>
    text.replace(tokens, (token) => {
      if (token === '"') inString = !inString
      if (inString) return token
      if (token === "NaN") return "null"
      if (token === ",") return ""
      return /^-?\d+$/.test(token) && !Number.isSafeInteger(Number(token)) ? `"${token}"` : token
    })
}

/** `JSON.parse` of the mended text. Throws as it does. */
export const parseJson = (text: string): unknown => JSON.parse(mayNeedMending.test(text) ? jsonMender()(text) : text)

/** Whether arrays and objects lie more than `levels` deep in a value. */
export const nestsOver = (value: unknown, levels: number): boolean =>
  typeof value === "object" &&
  value !== null &&
  (levels === 0 || Object.values(value).some((inner) => nestsOver(inner, levels - 1)))
