import * as Show from "../../base/text/numbers.js"
import type { Setup } from "../record/Setup.js"
import { type Gate, isOpen } from "../verdict/Gate.js"
import type { Words } from "./words/Words.js"

/** A gate, written out for a sentence, a table or a card. */
export interface GateText {
  readonly name: string
  readonly value: string
  /** What the value is made of. */
  readonly parts: string
  readonly figure: string
  readonly limit: string
  readonly interval: string
  readonly result: string
}

export const comparesArms = ({ name }: Gate): boolean =>
  name !== "high_confidence_error" && name !== "low_confidence_recall"

const partsOf = (gate: Gate, words: Words): string => {
  const { value, label, own, base } = gate
  if (value === null) return Show.none
  if (label !== undefined) return words.labelled(label, words.gate.against(Show.fraction(own), Show.fraction(base)))
  return comparesArms(gate)
    ? words.gate.against(Show.percent(own?.value), Show.percent(base?.value))
    : Show.fraction(own)
}

const resultOf = (gate: Gate, { gate: say }: Words): string => {
  if (gate.holds === null) return say.noFigure
  const result = gate.holds ? say.holds : say.missed
  return isOpen(gate) ? say.notClearly(result) : result
}

export const gateText = (gate: Gate, setup: Setup, words: Words): GateText => {
  const focus = gate.name === "focus" ? (setup.strata?.focus ?? null) : null
  const name = words.gate.name[gate.name]
  const [show, showRange] = comparesArms(gate) ? [Show.points, Show.pointsRange] : [Show.percent, Show.percentRange]
  const value = show(gate.value, Show.decimalsBeside(gate.value ?? gate.limit, gate.limit))
  const parts = partsOf(gate, words)
  return {
    name: focus === null ? name : words.gate.inStratum(name, focus),
    value,
    parts,
    figure: gate.value === null ? value : `${value} (${parts})`,
    limit: words.gate.limit(gate.bound, show(gate.limit, Show.decimalsOf(gate.limit))),
    interval: showRange(gate.interval),
    result: resultOf(gate, words),
  }
}
