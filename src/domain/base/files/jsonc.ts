import * as Either from "effect/Either"
import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser"
import { decodeText, lineBreaksIn } from "./decodeText.js"
import { InputError } from "./InputError.js"

export type JsonPath = ReadonlyArray<string | number>

/** JSON as people write it, with comments and trailing commas, and the place of each value. */
export interface Jsonc {
  /** Undefined for a file with nothing but blanks and comments. */
  readonly tree: Node | undefined
  readonly value: unknown
  /** The line of a value, or of the nearest one around it that exists. */
  readonly lineOf: (path: JsonPath) => number
}

const inWords = (error: ParseError): string =>
  printParseErrorCode(error.error)
    .replace(/(?<=.)[A-Z]/g, " $&")
    .toLowerCase()

export const parseJsonc = (text: string, file: string): Either.Either<Jsonc, InputError> =>
  Either.gen(function* () {
    const errors: Array<ParseError> = []
    const { tree, value } = yield* Either.try({
      try: () => {
        const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true })
        return { tree, value: tree && (getNodeValue(tree) as unknown) }
      },
      catch: () => new InputError({ file, problem: "is nested too deeply to read" }),
    })
    const lineAt = (offset: number): number => lineBreaksIn(text.slice(0, offset)) + 1
    const [error] = errors
    if (error) {
      return yield* Either.left(
        new InputError({ file, line: lineAt(error.offset), problem: `is not valid JSON: ${inWords(error)}` }),
      )
    }
    const lineOf = (path: JsonPath): number => {
      const node = tree && findNodeAtLocation(tree, [...path])
      return node || path.length === 0 ? lineAt(node?.offset ?? 0) : lineOf(path.slice(0, -1))
    }
    return { tree, value, lineOf }
  })

/** A file's JSON. Plain JSON takes the quick way; the slower reader is for one that an editor saved, and to find lines. */
export const readJsonc = (bytes: Buffer, file: string): Either.Either<Omit<Jsonc, "tree">, InputError> => {
  const slowly = (): Either.Either<Jsonc, InputError> =>
    Either.flatMap(decodeText(bytes, file), (text) => parseJsonc(text, file))
  const lineOf = (path: JsonPath): number => Either.getOrUndefined(slowly())?.lineOf(path) ?? 1
  return Either.orElse(
    Either.try(() => ({ value: JSON.parse(bytes.toString()) as unknown, lineOf })),
    slowly,
  )
}
