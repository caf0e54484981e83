/** A file that `install` writes whole ends with a digest of its text, which tells it from one that the user edited. */
import { digestOf } from "../../base/hash.js"
import { storedFormat } from "../storedFormat.js"

const seal = /\n\S+ Added by turnout install, format \d+, digest (-?\d+)\. Once edited, it is left alone\. \S+\n$/

/** `open` and `close` make a comment in the file's language. */
export const sealed = (text: string, open = "<!--", close = "-->"): string =>
  `${text}\n${open} Added by turnout install, format ${storedFormat}, digest ${digestOf(text)}. Once edited, it is left alone. ${close}\n`

export const isUntouched = (text: string): boolean => {
  const found = seal.exec(text)
  return found !== null && Number(found[1]) === digestOf(text.slice(0, found.index))
}
