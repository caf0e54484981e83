import type { Dictionary } from "../../base/schema/Dictionary.js"
import type { Language } from "../../base/text/Language.js"
import type { Label, Question, Questions } from "../../classifier/Question.js"
import type { Confidence, Gates, Setup } from "../record/Setup.js"
import type { Variant } from "../Variant.js"
import type { BackendSpec, Limits } from "./BackendSpec.js"

/** Answers that are forced where every `when` was given, and not every `unless`. */
export interface Invariant {
  readonly when: Dictionary<Label>
  readonly unless?: Dictionary<Label> | undefined
  readonly set: Dictionary<Label>
}

/** The noul that V2-chained and V2-gold add. */
export const continuesQuestion = "continues_previous_turn"

/** A study file that has been checked: defaults filled in, labels as the criteria spell them, paths ready to open. */
export interface Study {
  readonly file: string
  readonly title: string
  readonly language: Language
  readonly data: string
  readonly columns: Dictionary<string> | undefined
  readonly encoding: string | undefined
  readonly labels: "human" | "model"
  /** Where labels are saved, in place of the data file. */
  readonly labelFile: string | undefined
  readonly state: ReadonlyArray<string>
  readonly questions: Questions
  /** The first question, which the gates are about. */
  readonly gated: { readonly name: string; readonly question: Question }
  readonly invariants: ReadonlyArray<Invariant>
  readonly continuation: { readonly instructions: string; readonly threshold: number }
  readonly strata: Setup["strata"]
  readonly watch: Setup["watch"]
  readonly anchor: { readonly data: string; readonly accuracy: number | null } | null
  readonly candidate: BackendSpec
  readonly incumbent: BackendSpec | undefined
  /** Left out, they depend on the rows. */
  readonly variants: ReadonlyArray<Variant> | undefined
  readonly repeats: number
  readonly confidence: Confidence
  readonly gates: Gates
  readonly limits: Limits
  readonly countRefusalsWrong: boolean
  readonly cache: string
}
