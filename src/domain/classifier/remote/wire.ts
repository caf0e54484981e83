import type * as Option from "effect/Option"
import * as Schema from "effect/Schema"

export const parseJson: (text: string) => Option.Option<unknown> = Schema.decodeOption(Schema.parseJson())

const loneSurrogate = /\p{Surrogate}/gu
const escapedSurrogate = /\\ud[89a-f]/

const mended = (_key: string, value: unknown): unknown =>
  typeof value === "string" ? value.replace(loneSurrogate, "\ufffd") : value

/** JSON for a request. Half of a surrogate pair, as a database that cuts text leaves, becomes U+FFFD: APIs refuse it. */
export const toJson = (value: unknown): string => {
  const json = JSON.stringify(value)
  return escapedSurrogate.test(json) ? JSON.stringify(value, mended) : json
}

/** A guess made with no tokeniser: 3.5 ASCII characters to a token, and a token for each other character. */
export const estimateTokens = (text: string): number => {
  let wide = 0
  for (let index = 0; index < text.length; index++) if (text.charCodeAt(index) > 0x7f) wide++
  return Math.ceil((text.length - wide) / 3.5) + wide
}
