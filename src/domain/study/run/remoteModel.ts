/** Which model a remote backend asks for, and what that costs. */

import type { RemoteSpec } from "../file/BackendSpec.js"
import type { Price } from "../record/Setup.js"

/** A version and not an alias, so that a study means the same next month. */
const defaultJevModel = "jev-1.13.0"
const jevPrice: Price = { input: 0.042, output: 0 }

export const modelOf = (spec: RemoteSpec): string => spec.model ?? defaultJevModel

/** The model that replies must name. A chat model answers under a dated name, so only `expect_model` pins one. */
export const pinOf = (spec: RemoteSpec): string | null =>
  spec.expect_model ?? (spec.backend === "jev" && !/(latest|preview)$/.test(modelOf(spec)) ? modelOf(spec) : null)

export const priceOf = ({ backend, price }: RemoteSpec): Price | null => {
  if (price) return { input: price.input, output: price.output ?? 0 }
  return backend === "jev" ? jevPrice : null
}

/** Whether the same request goes to the same model tomorrow. A name of the team's own may be deployed anew. */
export const isFixedVersion = (spec: RemoteSpec): boolean =>
  spec.expect_model !== undefined || (spec.backend === "jev" && /^jev-\d+\.\d+\.\d+$/.test(modelOf(spec)))
