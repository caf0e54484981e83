import { isAscii, isUtf8 } from "node:buffer"
import { TextDecoder } from "node:util"
import * as Effect from "effect/Effect"
import * as Stream from "effect/Stream"
import { evidentEncoding, lineBreaksIn, soundLines, withoutMark } from "../../domain/base/files/decodeText.js"
import { InputError } from "../../domain/base/files/InputError.js"

/** Enough to tell one legacy encoding from another. */
const sampleBytes = 64 * 1024
const lineFeed = 0x0a
const nothing = Buffer.alloc(0)

/** Text in another encoding is hardly ever valid UTF-8, so a sample that mostly is has only been damaged. */
const isMostlyUtf8 = (sample: Buffer): boolean => {
  const beyondAscii = sample.toString().replace(/[\0-\x7f]+/g, "")
  return beyondAscii.replaceAll("\ufffd", "").length * 2 > beyondAscii.length
}

/** The encoding of bytes that are not all ASCII, or none while more of them are needed to tell. */
const detect = (file: string, held: Buffer, isLast: boolean): Effect.Effect<string | undefined, InputError> => {
  const wholeLines = isLast ? held : held.subarray(0, held.lastIndexOf(lineFeed) + 1)
  if (!isAscii(wholeLines) && isUtf8(wholeLines)) return Effect.succeed("utf-8")
  const sample = held.subarray(held.findIndex((byte) => byte > 0x7f)).subarray(0, sampleBytes)
  if (!isLast && sample.length < sampleBytes) return Effect.succeed(undefined)
  if (isMostlyUtf8(sample)) return Effect.succeed("utf-8")
  return Effect.promise(() => import("../../domain/tables/legacyEncoding.js")).pipe(
    Effect.flatMap(({ guessEncoding }) => guessEncoding(sample)),
    Effect.mapError((problem) => new InputError({ file, problem })),
  )
}

const decoderFor = (file: string, encoding: string): Effect.Effect<TextDecoder, InputError> =>
  Effect.try({
    try: () =>
      new TextDecoder(encoding.replace(/^cp936$/i, "gbk").replace(/^cp950$/i, "big5"), {
        fatal: true,
        ignoreBOM: true,
      }),
    catch: () =>
      new InputError({
        file,
        problem: `can't be read as "${encoding}". Known: utf-8, utf-16, gb18030, big5 and others`,
      }),
  })

/** Makes every line end in `\n`, also where a piece ends between `\r` and `\n`. */
const lineEndUnifier = (): ((text: string) => string) => {
  let afterReturn = false
  return (text) => {
    if (text === "") return text
    const rest = afterReturn && text.startsWith("\n") ? text.slice(1) : text
    afterReturn = text.endsWith("\r")
    return rest.includes("\r") ? rest.replace(/\r\n?/g, "\n") : rest
  }
}

/**
 * Turns bytes into text with no byte-order mark and `\n` for every line end. ASCII passes straight through, since
 * the first byte that tells the encoding may come late in a file.
 */
export const decoded = <E>(
  bytes: Stream.Stream<Uint8Array, E>,
  file: string,
  given: string | undefined,
): Stream.Stream<string, E | InputError> =>
  Stream.suspend(() => {
    const unify = lineEndUnifier()
    let decoder: TextDecoder | undefined
    let [held, line, atStart] = [nothing, 1, true]

    const decodeHeld = (known: TextDecoder, isLast: boolean): Effect.Effect<string, InputError> =>
      Effect.try({
        try: () => known.decode(held, { stream: true }) + (isLast ? known.decode() : ""),
        catch: () => {
          // The first line may open with the end of a character that the piece before began.
          const start = held.indexOf(lineFeed) + 1
          const rest = held.subarray(start)
          const later = known.encoding === "utf-8" && !isUtf8(rest) ? soundLines(rest, "utf-8") + Math.min(start, 1) : 0
          const problem = `is not valid ${known.encoding} from here on. Save it as UTF-8, or give --encoding`
          return new InputError({ file, line: line + later, problem })
        },
      })

    const step = (piece: Uint8Array, isLast: boolean): Effect.Effect<string, InputError> =>
      Effect.gen(function* () {
        held = Buffer.concat([held, piece])
        if (atStart && held.length < 4 && !isLast) return ""
        if (decoder === undefined) {
          const stated = atStart ? (evidentEncoding(held) ?? given) : undefined
          const encoding = stated ?? (isAscii(held) ? undefined : yield* detect(file, held, isLast))
          if (encoding !== undefined) decoder = yield* decoderFor(file, encoding)
          else if (!isAscii(held)) return ""
        }
        const raw = decoder === undefined ? held.toString("latin1") : yield* decodeHeld(decoder, isLast)
        const text = unify(atStart ? withoutMark(raw) : raw)
        ;[held, line, atStart] = [nothing, line + lineBreaksIn(text), false]
        return text
      })

    return Stream.concat(
      Stream.mapEffect(bytes, (piece) => step(piece, false)),
      Stream.fromEffect(step(nothing, true)),
    )
  })
