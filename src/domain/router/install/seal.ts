/** A file that `install` writes whole ends with a digest of its text, which tells it from one that the user edited. */
import { withoutMark } from "../../base/files/decodeText.js"
import { digestOf } from "../../base/hash.js"
import { storedFormat } from "../storedFormat.js"

const seal = /\n\S+ Added by turnout install, format \d+, digest (-?\d+)\. Once edited, it is left alone\. \S+$/

/** Git and editors change these without anyone editing the file. */
const withPlainLineEnds = (text: string): string => withoutMark(text).replaceAll("\r\n", "\n")

/** `open` and `close` make a comment in the file's language. */
export const sealed = (text: string, open = "<!--", close = "-->"): string =>
  `${text}\n${open} Added by turnout install, format ${storedFormat}, digest ${digestOf(withPlainLineEnds(text))}. Once edited, it is left alone. ${close}\n`

/** The text that was sealed, unless the file has been edited since or was never ours. */
export const unsealed = (file: string): string | undefined => {
  const plain = withPlainLineEnds(file).trimEnd()
  const found = seal.exec(plain)
  const text = plain.slice(0, found?.index)
  return found !== null && Number(found[1]) === digestOf(text) ? text : undefined
}

export const isUntouched = (file: string): boolean => unsealed(file) !== undefined
