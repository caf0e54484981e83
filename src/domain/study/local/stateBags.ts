/** What the `local` backend sees of a state. Exported classifiers hold these keys, so a change needs a new format. */

import { type Key, keyOf, pair } from "../../base/hash.js"
import { ends } from "../../base/text/clip.js"
import { type Bag, bag } from "../../classifier/linear/Linear.js"
import { addCompanions, addLetterGrams, addNeighbours } from "../../classifier/text/grams.js"
import { cellText } from "../../tables/cells.js"
import type { Cells } from "../../tables/Table.js"

/** Only both ends of a longer field are read, in UTF-16 units. */
const fieldLength = 2000

/** How much a text counts, and up to how many words apart two words count as a pair. */
interface Attention {
  readonly weight: number
  readonly reach: number
}
const close: Attention = { weight: 1, reach: 8 }
const passing: Attention = { weight: 0.5, reach: 0 }

/** A word of any language. Scripts that leave no space between words are read a character at a time. */
const words =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}?\p{Extended_Pictographic}]|[^\p{sc=Han}\p{P}\p{S}\p{Z}\p{C}]+/gu

/** The words that the model reads in a field, in lower case and without punctuation. */
export const wordsIn = (value: unknown): ReadonlyArray<string> =>
  ends(cellText(value), fieldLength).normalize("NFKC").toLowerCase().match(words) ?? []

const textBags = (name: string, value: unknown, { weight, reach }: Attention): ReadonlyArray<Bag> => {
  const field = keyOf(name)
  const found = wordsIn(value)
  const phrases: Array<Key> = []
  const letters: Array<Key> = []
  const companions: Array<Key> = []
  addNeighbours(
    phrases,
    field,
    [...found, ""].map((word) => keyOf(word)),
  )
  for (const word of found) addLetterGrams(letters, field, word, 3, 5)
  const stems = found.map((word) => keyOf(word, 0, 5))
  addCompanions(companions, pair(field, 1), stems, reach)
  return [bag(phrases, weight), bag(letters, weight), bag(companions, 0.7 * weight)]
}

const entriesOf = (value: unknown): ReadonlyArray<readonly [string, unknown]> =>
  typeof value === "object" && value !== null ? Object.entries(value) : [["", value]]

/** How many characters of some fields are read. The time and memory of training grow with it. */
export const lengthRead = (fields: ReadonlyArray<unknown>): number =>
  fields.reduce<number>((length, value) => length + Math.min(fieldLength, cellText(value).length), 0)

/** Each column is a field of its own, so "yes" in a message is not "yes" in the reply before it. */
export const stateBags = (state: Cells): ReadonlyArray<Bag> =>
  Object.entries(state).flatMap(([column, value]) => {
    switch (column) {
      case "previous_turn":
        return entriesOf(value).flatMap(([part, text]) => textBags(`${column}.${part}`, text, passing))
      case "previous_decision":
        return entriesOf(value).map((entry) => bag([keyOf(JSON.stringify(entry))], 0.6))
      default:
        return textBags(column, value, close)
    }
  })
