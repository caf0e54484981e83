import * as Either from "effect/Either"
import * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as Schema from "effect/Schema"
import * as AST from "effect/SchemaAST"

export type Dictionary<A> = Readonly<Record<string, A>>

/** The value under a user's key. Unlike `dictionary[key]`, it finds nothing for `constructor` or `toString`. */
export const lookup = <A>(dictionary: Dictionary<A>, key: string): A | undefined =>
  Object.hasOwn(dictionary, key) ? dictionary[key] : undefined

/** Unlike Effect's `Record.map`, it keeps a key named `__proto__`. */
export const mapValues = <A, B>(dictionary: Dictionary<A>, change: (value: A, key: string) => B): Dictionary<B> =>
  Object.fromEntries(Object.entries(dictionary).map(([key, value]) => [key, change(value, key)]))

type Parse<A> = (input: unknown, options: AST.ParseOptions) => Either.Either<A, ParseResult.ParseIssue>

const eachValue =
  <A>(parse: Parse<A>) =>
  (input: unknown, options: AST.ParseOptions, ast: AST.AST): Either.Either<Dictionary<A>, ParseResult.ParseIssue> => {
    if (!Predicate.isRecord(input)) return Either.left(new ParseResult.Type(ast, input))
    // In a copy, `__proto__` is a key of its own, which can be assigned to like any other.
    const decoded = { ...input }
    for (const key of Object.keys(input)) {
      const value = parse(input[key], options)
      if (Either.isLeft(value)) return Either.left(new ParseResult.Pointer(key, input, value.left))
      decoded[key] = value.right
    }
    return Either.right(decoded as Dictionary<A>)
  }

/** An object with keys that users choose. `Schema.Record` would lose one named `__proto__`. */
export const Dictionary = <A, I>(value: Schema.Schema<A, I>): Schema.Schema<Dictionary<A>, Dictionary<I>> =>
  Schema.declare(
    [value],
    {
      decode: (item) => eachValue(ParseResult.decodeUnknownEither(item)),
      encode: (item) => eachValue(ParseResult.encodeUnknownEither(item)),
    },
    // A JSON Schema is made from the surrogate.
    { [AST.SurrogateAnnotationId]: Schema.Record({ key: Schema.String, value }).ast },
  )
