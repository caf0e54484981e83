/** Which encoding a file is in that is not Unicode. A wrong guess would pass unseen, so doubt is a refusal. */
import { analyse } from "chardet"
import * as Either from "effect/Either"
import { head } from "../text/clip.js"

/** Each encoding's everyday characters, as bytes read one to a character, and any one of its characters. */
const candidates = [
  { name: "gb18030", everyday: /^[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]|^.\d.\d/, character: /[\x80-\xff](\d.\d|.)?/gs },
  { name: "big5", everyday: /^[\xa1-\xc6][\x40-\x7e\xa1-\xfe]/, character: /[\x80-\xff].?/gs },
  { name: "euc-kr", everyday: /^[\xa1-\xa4\xb0-\xc8][\xa1-\xfe]/, character: /[\x80-\xff].?/gs },
  { name: "shift_jis", everyday: /^[\x81-\x83\x88-\x98]./, character: /[\x81-\x9f\xe0-\xfc].|[\x80-\xff]/gs },
  // An accented letter or two within a word, or a lone curly quote, dash or sign.
  {
    name: "windows-1252",
    everyday: /^([\xbf-\xff]{1,2}|[\x80\x85\x91-\x97\xa0-\xbb])$/,
    character: /[\x80-\xff]+/g,
  },
] as const

type Candidate = (typeof candidates)[number]

/** Real text has some rare characters; text read in the wrong encoding has far more. */
const leastEverydayShare = 0.85
const leastConfidence = 50

const decode = (bytes: Uint8Array, name: string): string | undefined =>
  Either.getOrUndefined(Either.try(() => new TextDecoder(name, { fatal: true }).decode(bytes, { stream: true })))

const looksEveryday = (latin1: string, { character, everyday }: Candidate): boolean => {
  const characters = latin1.match(character) ?? []
  return characters.filter((bytes) => everyday.test(bytes)).length >= characters.length * leastEverydayShare
}

const preview = (bytes: Uint8Array, name: string): string =>
  `${name} ("${head(/[^\0-\x7f][^\n",\t]*/.exec(decode(bytes, name) ?? "")?.[0] ?? "", 12)}")`

/** The encoding of a sample that is not valid UTF-8. A `Left` is the `problem` of an `InputError`. */
export const guessEncoding = (sample: Uint8Array): Either.Either<string, string> => {
  const latin1 = Array.from(sample, (byte) => String.fromCharCode(byte)).join("")
  const valid = candidates.filter(({ name }) => decode(sample, name) !== undefined)
  const likely = valid.filter((candidate) => looksEveryday(latin1, candidate)).map(({ name }): string => name)
  const favourite = analyse(sample)
    .filter(({ confidence }) => confidence >= leastConfidence)
    .map(({ name }) => name.toLowerCase().replace("iso-8859-1", "windows-1252"))
    .find((name) => likely.includes(name))
  const guess = likely.length === 1 ? likely[0] : favourite
  if (guess !== undefined) return Either.right(guess)
  const options = (likely.length > 0 ? likely : valid.map(({ name }) => name)).map((name) => preview(sample, name))
  const hint = options.length > 0 ? ` It could be ${options.join(" or ")}.` : ""
  return Either.left(`is not UTF-8, and its encoding can't be told.${hint} Save it as UTF-8, or give --encoding`)
}
