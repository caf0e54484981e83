/** Which encoding a file is in that is not Unicode. A wrong guess would pass unseen, so doubt is a refusal. */
import { analyse } from "chardet"
import * as Either from "effect/Either"
import { head } from "../base/text/clip.js"

type Range = readonly [first: number, last: number]

const within = ([first, last]: Range): ReadonlyArray<number> =>
  Array.from({ length: last - first + 1 }, (_, at) => first + at)

/** The characters that an encoding puts behind some lead bytes. Each has its commonest in a block of their own. */
const block = (encoding: string, leads: ReadonlyArray<Range>, trails: Range): ReadonlyArray<string> => {
  const pairs = leads.flatMap(within).flatMap((lead) => within(trails).flatMap((trail) => [lead, trail]))
  return [...new TextDecoder(encoding).decode(Uint8Array.from(pairs))].filter((character) => character !== "\ufffd")
}

/** Real text has some rare characters; text read in the wrong encoding has far more. */
const leastEverydayShare = 0.85
const leastConfidence = 50

const isMostly = (pieces: ReadonlyArray<string>, isEveryday: (piece: string) => boolean): boolean =>
  pieces.filter(isEveryday).length >= pieces.length * leastEverydayShare

const mostlyOf = (...blocks: ReadonlyArray<ReadonlyArray<string>>): ((text: string) => boolean) => {
  const everyday = new Set(blocks.flat())
  // No emoji comes of a wrong reading.
  return (text) => isMostly(text.match(/[^\0-\x7f]/gu) ?? [], (it) => everyday.has(it) || it.length > 1)
}

const simplified = block(
  "gb18030",
  [
    [0xa1, 0xa3],
    [0xb0, 0xd7],
  ],
  [0xa1, 0xfe],
)
const traditional = block("big5", [[0xa1, 0xc5]], [0x40, 0xfe]).concat(block("big5", [[0xc6, 0xc6]], [0x40, 0x7e]))
const isJapanese = mostlyOf(
  block(
    "shift_jis",
    [
      [0x81, 0x83],
      [0x88, 0x98],
    ],
    [0x40, 0xfc],
  ),
)
/** An accented letter or two within a word, or a curly quote, dash or sign. */
const western = /^[\u00a0-\u00d6\u00d8-\u00f6\u00f8-\u00ff€…‘’“”•–—œ™]{1,2}$/

/** Whether a text looks like what people write in each encoding. GB18030 holds both Chinese scripts. */
const candidates: ReadonlyArray<readonly [name: string, looksRight: (text: string) => boolean]> = [
  ["gb18030", mostlyOf(simplified, traditional)],
  ["big5", mostlyOf(traditional)],
  [
    "euc-kr",
    mostlyOf(
      block(
        "euc-kr",
        [
          [0xa1, 0xa4],
          [0xb0, 0xc8],
        ],
        [0xa1, 0xfe],
      ),
    ),
  ],
  ["shift_jis", (text) => /[ぁ-ヶ]/.test(text) && isJapanese(text)],
  ["windows-1252", (text) => isMostly(text.match(/[^\0-\x7f]+/g) ?? [], (run) => western.test(run))],
]

const decode = (bytes: Uint8Array, name: string): string | undefined =>
  Either.getOrUndefined(Either.try(() => new TextDecoder(name, { fatal: true }).decode(bytes, { stream: true })))

/** Of several East Asian encodings that look right, the one whose frequent characters the sample has. */
const favourite = (sample: Uint8Array, names: ReadonlyArray<string>): string | undefined =>
  names.includes("windows-1252")
    ? undefined
    : analyse(sample)
        .filter(({ confidence }) => confidence >= leastConfidence)
        .map(({ name }) => name.toLowerCase())
        .find((name) => names.includes(name))

/** The encoding of a sample that is not valid UTF-8. A `Left` is the `problem` of an `InputError`. */
export const guessEncoding = (sample: Uint8Array): Either.Either<string, string> => {
  const valid = candidates.flatMap(([name, looksRight]) => {
    const text = decode(sample, name)
    return text ? [{ name, text, isLikely: looksRight(text) }] : []
  })
  const likely = valid.filter(({ isLikely }) => isLikely)
  const names = likely.map(({ name }) => name)
  const guess = names.length === 1 ? names[0] : favourite(sample, names)
  if (guess !== undefined) return Either.right(guess)
  const readings = (likely.length > 0 ? likely : valid).map(
    ({ name, text }) => `${name} ("${head(text.split(/[\r\n",\t]/, 1).join(), 12)}")`,
  )
  const hint = readings.length > 0 ? ` It could be ${readings.join(" or ")}.` : ""
  return Either.left(`is not UTF-8, and its encoding can't be told.${hint} Save it as UTF-8, or give --encoding`)
}
