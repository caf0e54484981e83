/** Which model a remote backend asks for, and what that costs. */

import type { RemoteSpec } from "../file/BackendSpec.js"
import type { Price } from "../record/Setup.js"

/** A version and not an alias, so that a study means the same next month. */
const defaultJevModel = "jev-1.13.0"
const jevPrice: Price = { input: 0.042, output: 0 }

/** A service goes by its address, less any query, and a command by its program. */
export const modelOf = (spec: RemoteSpec): string => {
  if (spec.backend === "http") return spec.url.replace(/[?#].*/, "")
  if (spec.backend === "command") return spec.run[0].replace(/.*[/\\]/, "")
  return spec.model ?? defaultJevModel
}

/** The model that replies must name. A chat model answers under a dated name, so only `expect_model` pins one. */
export const pinOf = (spec: RemoteSpec): string | null => {
  if ("expect_model" in spec && spec.expect_model !== undefined) return spec.expect_model
  return spec.backend === "jev" && !/(latest|preview)$/.test(modelOf(spec)) ? modelOf(spec) : null
}

export const priceOf = (spec: RemoteSpec): Price | null => {
  if ("price" in spec && spec.price) return { input: spec.price.input, output: spec.price.output ?? 0 }
  return spec.backend === "jev" ? jevPrice : null
}

/** Whether the same request goes to the same model tomorrow. A name of the team's own may be deployed anew. */
export const isFixedVersion = (spec: RemoteSpec): boolean =>
  "expect_model" in spec || (spec.backend === "jev" && /^jev-\d+\.\d+\.\d+$/.test(modelOf(spec)))
