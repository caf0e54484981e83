import type { Localised } from "../../../base/text/Language.js"
import type { Setup } from "../../record/Setup.js"
import { armName, seesPreviousTurn } from "../../Variant.js"
import { en } from "./en.js"
import { zh } from "./zh.js"

const all: Localised<typeof en> = { en, zh }

export interface Words extends Readonly<typeof en> {
  /** An arm's name for people, from its key in the report. */
  readonly arm: (key: string) => string
  /** The first three of a list, and how many more it has. */
  readonly firstFew: (items: ReadonlyArray<string>) => string
}

/** Where no arm sees the previous turn, a report never speaks of variants. */
export const hasVariants = ({ arms }: Setup): boolean => arms.some(({ variant }) => seesPreviousTurn(variant))

export const hasIncumbent = ({ arms }: Setup): boolean => arms.some(({ role }) => role === "incumbent")

export const wordsFor = (setup: Setup): Words => {
  const words = all[setup.language]
  const arm = (key: string): string => {
    const found = setup.arms.find((each) => armName(each) === key)
    if (found === undefined) return words.heading.anchor
    const role = words.roles[found.role]
    const isOnlyV0 = setup.arms.every((each) => each.role !== found.role || !seesPreviousTurn(each.variant))
    return isOnlyV0 ? role : words.armName(role, found.variant)
  }
  const firstFew = (items: ReadonlyArray<string>): string =>
    items.length > 3 ? words.andMore(words.list(items.slice(0, 3)), items.length - 3) : words.list(items)
  return { ...words, arm, firstFew }
}
