/** Users' text as lines of a terminal, where a Chinese character takes two columns. */
import stringWidth from "string-width"
import { head } from "../../base/text/clip.js"
import { printable } from "../../base/text/printable.js"

const widthOf = (text: string): number => (/^[ -~]*$/.test(text) ? text.length : stringWidth(text))

export const padded = (text: string, width: number): string => text + " ".repeat(Math.max(0, width - widthOf(text)))

export const widest = (texts: ReadonlyArray<string>): number => Math.max(0, ...texts.map(widthOf))

/** Breaks between words where it can, and anywhere in Chinese or in a word longer than a line. */
export const wrapped = (text: string, width: number): ReadonlyArray<string> =>
  printable(text)
    .replaceAll("\t", "  ")
    .split("\n")
    .flatMap((paragraph) => {
      const lines: Array<string> = []
      let [line, used] = ["", 0]
      for (const [piece] of paragraph.matchAll(new RegExp(`[!-~\\u00a1-\\u052f]{1,${Math.max(1, width)}}|.`, "gsu"))) {
        const needed = widthOf(piece)
        const overflows = used + needed > width && line !== ""
        if (overflows) {
          lines.push(line)
          ;[line, used] = ["", 0]
        }
        if (!overflows || piece !== " ") [line, used] = [line + piece, used + needed]
      }
      return [...lines, line]
    })

/** On one line of at most `width` columns. */
export const clipped = (text: string, width: number): string => {
  const characters = [...printable(head(text, 4 * width + 4).replace(/[\n\t]/g, " "))]
  let used = 0
  const ends = characters.map((character) => {
    used += widthOf(character)
    return used
  })
  return used <= width ? characters.join("") : `${characters.filter((_, at) => (ends[at] ?? 0) < width).join("")}…`
}
