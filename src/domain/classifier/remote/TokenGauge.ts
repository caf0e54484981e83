/**
 * How many tokens to reserve for a request. English says nothing of how a server counts Chinese, and a short request
 * little of a long one. So only the counts of like requests are trusted, and any other is taken at its worst.
 */

/** A request's size. Requests of one `kind` are within a tenth in length, and alike in their share of ASCII. */
export interface Size {
  readonly bytes: number
  readonly kind: string
}

const encoder = new TextEncoder()

export const sizeOf = (payload: string): Size => {
  const bytes = encoder.encode(payload).length
  const length = Math.floor(Math.log(bytes + 1) / Math.log(1.1))
  return { bytes, kind: `${length}:${Math.ceil((20 * (bytes - payload.length)) / (bytes + 1))}` }
}

/** The most that the server has counted for requests of one kind. */
interface Seen {
  readonly requests: number
  readonly tokens: number
  readonly tokensPerByte: number
}

export class TokenGauge {
  readonly #seen = new Map<string, Seen>()
  /** What a server may add to a request of its own accord. Jev adds about 260. */
  #overhead = 300

  reserve({ bytes, kind }: Size): number {
    // No tokeniser makes more than one token of a byte.
    const worst = bytes + this.#overhead
    const seen = this.#seen.get(kind)
    if (seen === undefined) return worst
    // The most of a few counts is soon exceeded, so a margin is added that shrinks with each.
    const margin = 1 + 0.5 / seen.requests
    return Math.min(worst, Math.round(margin * Math.max(seen.tokens, seen.tokensPerByte * bytes)))
  }

  learn({ bytes, kind }: Size, counted: number): void {
    const { requests = 0, tokens = 0, tokensPerByte = 0 } = this.#seen.get(kind) ?? {}
    this.#seen.set(kind, {
      requests: requests + 1,
      tokens: Math.max(tokens, counted),
      tokensPerByte: Math.max(tokensPerByte, counted / bytes),
    })
    this.#overhead = Math.max(this.#overhead, counted - bytes)
  }
}
