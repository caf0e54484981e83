/** What a study's invariants say of a turn's gold, which may be only partly there. */
import type { Dictionary } from "../base/schema/Dictionary.js"
import type { Label } from "../classifier/Question.js"
import type { Study } from "./file/Study.js"

type GoldOf = (question: string) => Label | undefined

/** The labels that are forced by the gold that is there. */
export const forcedLabels = ({ invariants }: Study, goldOf: GoldOf): ReadonlyArray<readonly [string, Label]> => {
  const holds = (condition: Dictionary<Label>): boolean =>
    Object.entries(condition).every(([name, label]) => goldOf(name) === label)
  const isRefuted = (condition: Dictionary<Label>): boolean =>
    Object.entries(condition).some(([name, label]) => (goldOf(name) ?? label) !== label)
  return invariants
    .filter(({ when, unless }) => holds(when) && (unless === undefined || isRefuted(unless)))
    .flatMap(({ set }) => Object.entries(set))
}

/** No arm can get such a turn all right, since its answers are held to the invariants. */
export const breaksInvariant = (study: Study, goldOf: GoldOf): boolean =>
  forcedLabels(study, goldOf).some(([name, label]) => (goldOf(name) ?? label) !== label)
