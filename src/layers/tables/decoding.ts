import { isAscii } from "node:buffer"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { lineBreaksIn, markedEncoding, withoutMark } from "../../domain/base/files/decodeText.js"
import { InputError } from "../../domain/base/files/InputError.js"

/** The encodings that the detector chooses from: its name of each, to `TextDecoder`'s. */
const detectable = new Map([
  ["utf-8", "utf-8"],
  ["utf-16-le", "utf-16le"],
  ["utf-16-be", "utf-16be"],
  ["gb18030", "gb18030"],
  ["big5hkscs", "big5"],
  ["euc_kr", "euc-kr"],
  ["cp932", "shift_jis"],
  ["cp1252", "windows-1252"],
])

/** A byte that is not the same in every encoding, in bytes that are read as Latin-1. */
const telling = /[\0\x80-\xff]/
const sampleLength = 4096

const detect = (bytes: Buffer, { atStart, isLast }: { atStart: boolean; isLast: boolean }): Effect.Effect<string> =>
  Effect.promise(async () => {
    const { chardet } = await import("jschardet")
    const lines = (bytes.toString("latin1") + (isLast ? "\n" : "")).split(/(?<=\n)/)
    const sample = Buffer.from(lines.filter((line) => telling.test(line)).join(""), "latin1")
    // UTF-16 has a zero byte in its first line, or right behind it.
    const mayBeUtf16 = atStart && lines[0]?.concat(lines[1]?.charAt(0) ?? "").includes("\0")
    const includeEncodings = [...detectable.keys()].filter((name) => mayBeUtf16 || !name.startsWith("utf-16"))
    const options = { includeEncodings, compatNames: false, maxBytes: sampleLength }
    return detectable.get(chardet.detect(sample, options).encoding ?? "") ?? "utf-8"
  })

export interface Decoding {
  /** Overrules the detector. A byte-order mark overrules both. */
  readonly encoding?: string | undefined
  /** Told of a detected encoding other than Unicode, since a wrong one would pass unseen. */
  readonly onDetected?: (encoding: string) => Effect.Effect<void>
}

/**
 * Turns bytes into text with no byte-order mark and `\n` for every line end. ASCII passes straight through, since
 * the first byte that tells the encoding may come late in a file.
 */
export const decoded = <E>(
  bytes: Stream.Stream<Uint8Array, E>,
  file: string,
  { encoding, onDetected }: Decoding = {},
): Stream.Stream<string, E | InputError> =>
  Stream.suspend(() => {
    let decoder: InstanceType<typeof TextDecoder> | undefined
    let held: Buffer = Buffer.alloc(0)
    let [line, atStart, afterReturn] = [1, true, false]

    const choose = (name: string): Effect.Effect<void, InputError> =>
      Effect.try({
        try: () => {
          const label = name.replace(/^cp936$/i, "gbk").replace(/^cp950$/i, "big5")
          decoder = new TextDecoder(label, { fatal: true, ignoreBOM: true })
        },
        catch: () =>
          new InputError({
            file,
            problem: `can't be read as "${name}". Known: utf-8, utf-16, gb18030, big5 and others`,
          }),
      })

    const step = (piece: Uint8Array, isLast: boolean): Effect.Effect<string, InputError> =>
      Effect.gen(function* () {
        held =
          held.length > 0 ? Buffer.concat([held, piece]) : Buffer.from(piece.buffer, piece.byteOffset, piece.length)
        if (atStart && held.length < 4 && !isLast) return ""
        const stated = atStart ? (markedEncoding(held) ?? encoding) : undefined
        if (stated !== undefined) yield* choose(stated)
        const first = decoder || (isAscii(held) && !held.includes(0)) ? -1 : held.toString("latin1").search(telling)
        if (first >= 0) {
          // A pipe that pauses after a whole line is not kept waiting for a full sample.
          const pauses = piece.length < sampleLength && held.at(-1) === 0x0a
          if (held.length - first < sampleLength && !isLast && !pauses) return ""
          const detected = yield* detect(held, { atStart, isLast })
          if (onDetected && !detected.startsWith("utf")) yield* onDetected(detected)
          yield* choose(detected)
        }
        const raw = yield* Effect.try({
          try: () =>
            decoder
              ? decoder.decode(held, { stream: true }) + (isLast ? decoder.decode() : "")
              : held.toString("latin1"),
          catch: () => {
            // The first few bytes may be the end of a character that the piece before began.
            const lenient = new TextDecoder(decoder?.encoding).decode(held).replace(/^\ufffd+/, "")
            const problem = `is not valid ${decoder?.encoding} from here on. Save it as UTF-8, or give --encoding`
            return new InputError({ file, line: line + lineBreaksIn(lenient.split("\ufffd", 1).join()), problem })
          },
        })
        const rest = atStart ? withoutMark(raw) : afterReturn && raw.startsWith("\n") ? raw.slice(1) : raw
        const text = rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest
        if (raw !== "") afterReturn = raw.endsWith("\r")
        ;[held, line, atStart] = [Buffer.alloc(0), line + lineBreaksIn(text), false]
        return text
      })

    return Stream.concat(
      Stream.mapEffect(bytes, (piece) => step(piece, false)),
      Stream.fromEffect(step(new Uint8Array(), true)),
    )
  })
