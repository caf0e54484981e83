import { ends } from "./clip.js"
import type { Language } from "./Language.js"
import { prose } from "./prose.js"

const han = /[\u3400-\u9fff]/g
const kanaOrHangul = /[\u3041-\u30fa\uac00-\ud7af]/
const count = (text: string, pattern: RegExp): number => text.match(pattern)?.length ?? 0

/** One that opens in Chinese, or has about as many Chinese characters as English words. */
const isChineseLine = (line: string): boolean =>
  !kanaOrHangul.test(line) &&
  (line.trimStart().search(han) === 0 || count(line, han) >= Math.max(1, 0.75 * count(line, /[a-z][\w./-]*/gi)))

/** Chinese where any line of the writer's own is, so a pasted English log doesn't outvote the request above it. */
export const languageOf = (text: string): Language => {
  const sample = ends(text, 4000)
  if (sample.search(han) < 0) return "en"
  return (prose(sample).trim() || sample).split("\n").some(isChineseLine) ? "zh" : "en"
}
