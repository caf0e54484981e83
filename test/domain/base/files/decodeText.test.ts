import { expect, it } from "@effect/vitest"
import * as Either from "effect/Either"
import { decodeText } from "../../../../src/domain/base/files/decodeText.js"

const text = "name: 名字\nnext: 2\n"

it.each(
  Object.entries({
    "UTF-8": Buffer.from(text),
    "a mark and CRLF": Buffer.from(`\ufeff${text.replaceAll("\n", "\r\n")}`),
    "UTF-16": Buffer.from(`\ufeff${text}`, "utf16le"),
    "big-endian UTF-16 with no mark": Buffer.from(text, "utf16le").swap16(),
  }),
)("reads %s", (_, bytes) => expect(decodeText(bytes, "f")).toEqual(Either.right(text)))

it("names the first line that is in another encoding", () => {
  const refusal = Either.getOrThrow(Either.flip(decodeText(Buffer.from("a\nb: caf\xe9\n", "latin1"), "f")))
  expect(refusal.message).toBe("f:2: is neither UTF-8 nor UTF-16 text. Save the file as UTF-8")
})
