import type { Localised } from "../../../base/text/Language.js"
import type { Setup } from "../../record/Setup.js"
import { armName } from "../../Variant.js"
import { en } from "./en.js"
import { zh } from "./zh.js"

const all: Localised<typeof en> = { en, zh }

export interface Words extends Readonly<typeof en> {
  /** An arm's name for people, from its key in the report. */
  readonly arm: (key: string) => string
}

export const wordsFor = (setup: Setup): Words => {
  const words = all[setup.language]
  const arm = (key: string): string => {
    const found = setup.arms.find((each) => armName(each) === key)
    return found ? words.armName(found.role, found.variant) : words.heading.anchor
  }
  return { ...words, arm }
}
