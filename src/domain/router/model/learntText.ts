import { percent } from "../../base/text/numbers.js"
import type { Finding, GuessCounts, Learning } from "./personalise.js"

const endings: Readonly<Record<Finding, string>> = {
  better: "Kept: the personal model is better, and is in use from your next prompt. `turnout forget` erases it.",
  "no-better": "Not kept: it is not clearly better than the shipped model. Nothing was changed.",
  "bolder-and-wrong": "Not kept: it would decide more prompts wrongly by itself. Nothing was changed.",
}

const share = (count: number, of: number): string => `${percent(of === 0 ? null : count / of)} (${count}/${of})`

/** What `turnout learn` prints. */
export const learntText = ({ rows, conversations, before, after, finding }: Learning): string => {
  const line = (name: string, first: string, second: string): string => name.padEnd(20) + first.padEnd(22) + second
  const both = (name: string, show: (counts: GuessCounts) => string): string => line(name, show(before), show(after))
  return [
    `${rows} labelled prompts in ${conversations} conversations, each checked by a model that had not seen it:`,
    "",
    line("", "before", "after"),
    both("best guess right", ({ right }) => share(right, rows)),
    both("decided alone", ({ decided }) => share(decided, rows)),
    both("wrong among those", ({ wronglyDecided, decided }) => share(wronglyDecided, decided)),
    "",
    endings[finding],
  ].join("\n")
}
