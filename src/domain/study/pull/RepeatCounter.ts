import { emptyState, feed, seal } from "../../base/hash.js"

/** Two hashes of different kinds in 53 bits: among a million texts, one pull in 18,000 has two that collide. */
const fingerprint = (text: string): number => {
  let [first, second] = [emptyState, text.length]
  for (let at = 0; at < text.length; at++) {
    first = feed(first, text.charCodeAt(at))
    second = Math.imul(second ^ (second >>> 13) ^ text.charCodeAt(at), 0x5bd1e995)
  }
  return seal(first) * 2 ** 23 + (seal(second) >>> 7)
}

/** Counts repeated texts in eight bytes each, where a `Set` of a million ids would take over 100 MB. */
export class RepeatCounter {
  #prints = new Float64Array(1024)
  #length = 0

  add(text: string): void {
    if (this.#length === this.#prints.length) {
      const larger = new Float64Array(this.#length * 2)
      larger.set(this.#prints)
      this.#prints = larger
    }
    this.#prints[this.#length++] = fingerprint(text)
  }

  /** How many texts were equal to an earlier one. */
  repeats(): number {
    const sorted = this.#prints.subarray(0, this.#length).sort()
    return sorted.reduce((count, print, at) => count + (print === sorted[at - 1] ? 1 : 0), 0)
  }
}
