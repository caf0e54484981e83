import * as Show from "../../base/text/numbers.js"
import type { Setup } from "../record/Setup.js"
import type { Gate } from "../verdict/Gate.js"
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

export const comparesArms = ({ name }: Gate): boolean => name === "accuracy_margin" || name === "focus"

export const gateText = (gate: Gate, setup: Setup, words: Words): GateText => {
  const focus = gate.name === "focus" ? (setup.strata?.focus ?? null) : null
  const name = words.gate.name[gate.name]
  const [show, showRange] = comparesArms(gate) ? [Show.points, Show.pointsRange] : [Show.percent, Show.percentRange]
  const value = show(gate.value, Show.decimalsBeside(gate.value ?? gate.limit, gate.limit))
  const made = comparesArms(gate)
    ? words.gate.against(Show.percent(gate.own?.value), Show.percent(gate.base?.value))
    : Show.fraction(gate.own)
  const parts = gate.value === null ? Show.none : made
  return {
    name: focus === null ? name : words.gate.inStratum(name, focus),
    value,
    parts,
    figure: gate.value === null ? value : `${value} (${parts})`,
    limit: words.gate.limit(gate.bound, show(gate.limit, Show.decimalsOf(gate.limit))),
    interval: showRange(gate.interval),
    result: gate.holds === null ? words.gate.noFigure : gate.holds ? words.gate.holds : words.gate.missed,
  }
}
