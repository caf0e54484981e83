/** A sketch outlines a turn for a report that is passed around, so it may hold nothing that points at the person. */
import type { Localised } from "../base/text/Language.js"

const maxSketchLength = 500

/** Letters in a row that make a quotation: about five English words. A Chinese character counts as three. */
const longRun = 24
const wide = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}]/u

const years = [
  /(?<!\d)(?:19|20)\d\d(?:[01]\d(?:[0-3]\d)?)?(?!\d)/,
  /(?:一九|二[〇零○Oo0])[〇零○Oo0一二三四五六七八九]{2}/,
  // "98年" is a year, where "12年前" and "20年来" are spans of time.
  /(?<!\d)(?:0\d|[5-9]\d)\s*年(?![前后後来來间間多])/,
  /(?<!\d)\d\d\s*年\s*(?:\d{1,2}\s*月|[一二三四五六七八九十]{1,2}月|[初底末春夏秋冬])/,
  /[〇零六七八九][〇零一二三四五六七八九]年(?![前后後来來间間多])/,
  /民[国國]\s*[\d一二三四五六七八九十百]+\s*年/,
  /(?<![\p{L}\d])['’]\d\d(?![\d'’])/u,
]

/** Letters and digits alone, so that a change of case, spacing or punctuation hides no quotation. */
const letters = (text: string): string =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]+/gu, "")

/** The shortest long run that starts at each letter of the sketch. */
const longRuns = (sketch: string): ReadonlyArray<string> => {
  const characters = [...letters(sketch)]
  const weights = characters.map((character) => (wide.test(character) ? 3 : 1))
  return characters.flatMap((_, start) => {
    let weight = 0
    for (let end = start; end < characters.length; end++) {
      weight += weights[end] ?? 0
      if (weight >= longRun) return [characters.slice(start, end + 1).join("")]
    }
    return []
  })
}

const refusals = {
  tooLong: { en: `a sketch may have at most ${maxSketchLength} characters`, zh: `画像最多 ${maxSketchLength} 个字符` },
  year: { en: 'a sketch may not hold a year; write "a year" in its place', zh: "画像不能含年份，请改写为“某年”" },
  quotation: {
    en: "a sketch may not repeat a long run of the row's own text; describe the turn in other words",
    zh: "画像不能照抄一长段原文，请换个说法",
  },
}

/** Why a sketch is refused, or undefined where it may go in a report. The reason never quotes it. */
export const sketchProblem = (sketch: string, rowTexts: ReadonlyArray<string>): Localised | undefined => {
  if (sketch.length > maxSketchLength) return refusals.tooLong
  const plain = sketch.normalize("NFKC")
  if (years.some((year) => year.test(plain))) return refusals.year
  const runs = longRuns(sketch)
  const quotes = (text: string): boolean => runs.some((run) => text.includes(run))
  return runs.length > 0 && rowTexts.map(letters).some(quotes) ? refusals.quotation : undefined
}
