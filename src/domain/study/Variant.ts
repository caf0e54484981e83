import * as Schema from "effect/Schema"

export const variants = ["V0", "V1", "V2-chained", "V2-gold", "V2-told"] as const

/** How much of the previous turn a classifier is shown. */
export const Variant = Schema.Literal(...variants)
export type Variant = typeof Variant.Type

export const Role = Schema.Literal("candidate", "incumbent")
export type Role = typeof Role.Type

/** An arm is one classifier on one variant. */
export type ArmName = `${Role}/${Variant}`

export const armName = (arm: { readonly role: Role; readonly variant: Variant }): ArmName =>
  `${arm.role}/${arm.variant}`

export const seesPreviousTurn = (variant: Variant): boolean => variant !== "V0"

export const seesPreviousDecision = (variant: Variant): boolean => variant.startsWith("V2")

/** The variant that the verdict is about. One that is shown gold is an upper bound, and never gated. */
export const gatedVariant = (listed: ReadonlyArray<Variant>): Variant | undefined =>
  listed.includes("V2-chained") ? "V2-chained" : listed.findLast((variant) => variant !== "V2-gold")
