import * as Either from "effect/Either"
import { InputError } from "./InputError.js"

const marks: ReadonlyArray<readonly [encoding: string, bytes: ReadonlyArray<number>]> = [
  ["utf-8", [0xef, 0xbb, 0xbf]],
  ["utf-32le", [0xff, 0xfe, 0x00, 0x00]],
  ["utf-32be", [0x00, 0x00, 0xfe, 0xff]],
  ["utf-16le", [0xff, 0xfe]],
  ["utf-16be", [0xfe, 0xff]],
  ["gb18030", [0x84, 0x31, 0x95, 0x33]],
]

/** The encoding that a byte-order mark states. */
export const markedEncoding = (bytes: Uint8Array): string | undefined =>
  marks.find(([, mark]) => mark.every((byte, index) => bytes[index] === byte))?.[0]

/** Text without the byte-order mark, or marks, that it opens with. */
export const withoutMark = (text: string): string => text.replace(/^\ufeff+/, "")

/** How many line feeds a text holds. */
export const lineBreaksIn = (text: string): number => {
  let count = 0
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++
  return count
}

/** The text of a small file as an editor saved it: UTF-8 or UTF-16, with or without a mark. Every line ends in `\n`. */
export const decodeText = (bytes: Uint8Array, file: string): Either.Either<string, InputError> => {
  const encoding = markedEncoding(bytes) ?? (bytes[0] === 0 ? "utf-16be" : bytes[1] === 0 ? "utf-16le" : "utf-8")
  return Either.try({
    try: () => withoutMark(new TextDecoder(encoding, { fatal: true }).decode(bytes)).replace(/\r\n?/g, "\n"),
    catch: () =>
      new InputError({
        file,
        line: lineBreaksIn(new TextDecoder(encoding).decode(bytes).split("\ufffd", 1).join()) + 1,
        problem: "is neither UTF-8 nor UTF-16 text. Save the file as UTF-8",
      }),
  })
}
