import type { Linear } from "../../classifier/linear/Linear.js"
import { rowOf } from "../../classifier/text/KeyIndex.js"
import type { Passage } from "../../classifier/text/passage.js"
import { promptKey } from "./features.js"

/** The share of unknown words up to which a prompt is ordinary, and from which it is in another language. */
const unknownShare = { ordinary: 0.3, strange: 0.7 }
/** Letters of another script count as this many words, since Japanese shares most of its characters with Chinese. */
const foreignWeight = 3
const least = 0.2

/** From 1 for a prompt in words that the model has met, down to `least` for one that it can't read. */
export const familiarity = ({ said, pasted }: Passage, shipped: Linear, personal: Linear | undefined): number => {
  let known = 0
  let unknown = 0
  for (const { tokens } of said) {
    for (const { kind, key } of tokens) {
      if (kind === "mark" || kind === "literal") continue
      const met = rowOf(shipped.index, promptKey(key)) >= 0
      if ((met && kind !== "foreign") || (personal && rowOf(personal.index, promptKey(key)) >= 0)) known++
      else unknown += kind === "foreign" ? foreignWeight : 1
    }
  }
  if (said.length + pasted.length === 0) return least
  const share = unknown / (known + unknown || 1)
  const strangeness = (share - unknownShare.ordinary) / (unknownShare.strange - unknownShare.ordinary)
  return 1 - (1 - least) * Math.min(1, Math.max(0, strangeness))
}
