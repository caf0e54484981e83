import { prose } from "../../base/text/prose.js"
import { type PipelineId, pipelineNamed } from "./Pipeline.js"

export type Tag =
  | { readonly _tag: "Pipeline"; readonly pipeline: PipelineId }
  | { readonly _tag: "Cancel" }
  | { readonly _tag: "Unknown"; readonly name: string }

const word = "[pｐ][iｉ][pｐ][eｅ][lｌ][iｉ][nｎ][eｅ]"
const tags = new RegExp(`\\\\?[[［【]\\s{0,4}${word}\\s{0,4}[:：]([^[\\]［］【】\\n]{0,40})[\\]］】]`, "gi")

const tagNamed = (typed: string): Tag => {
  // An editor that writes markdown escapes the brackets.
  const name = typed.normalize("NFKC").replaceAll("\\", "").trim()
  const pipeline = pipelineNamed(name)
  if (pipeline !== undefined) return { _tag: "Pipeline", pipeline }
  return name.toLowerCase() === "cancel" ? { _tag: "Cancel" } : { _tag: "Unknown", name }
}

/** The first valid `[pipeline:…]` among the user's own words, else the first unknown one. */
export const findTag = (text: string): Tag | undefined => {
  if (text.search(tags) < 0) return undefined
  let unknown: Tag | undefined
  for (const [, name = ""] of prose(text).matchAll(tags)) {
    const tag = tagNamed(name)
    if (tag._tag !== "Unknown") return tag
    unknown ??= tag
  }
  return unknown
}

export const withoutTags = (text: string): string => text.replace(tags, "").trim()
