import * as Option from "effect/Option"
import type * as ParseResult from "effect/ParseResult"
import * as Predicate from "effect/Predicate"
import * as AST from "effect/SchemaAST"
import { didYouMean } from "../text/nearest.js"

/** One thing that is wrong in a file of settings, and the keys that lead to it. */
export interface Issue {
  readonly path: ReadonlyArray<PropertyKey>
  readonly problem: string
  readonly isUnknownKey?: boolean
}

const membersOf = (ast: AST.AST): ReadonlyArray<AST.AST> => (AST.isUnion(ast) ? ast.types.flatMap(membersOf) : [ast])

const kinds: Partial<Record<AST.AST["_tag"], string>> = {
  StringKeyword: "text",
  NumberKeyword: "a number",
  BooleanKeyword: "true or false",
  TupleType: "a list",
  TypeLiteral: "keys with values",
  Declaration: "keys with values",
}

const kindOf = (ast: AST.AST): ReadonlyArray<string> => {
  if (AST.isLiteral(ast)) return [String(ast.literal)]
  if (AST.isRefinement(ast) || AST.isTransformation(ast)) return kindOf(ast.from)
  const kind = kinds[ast._tag]
  return kind === undefined ? [] : [kind]
}

const mismatch = (asts: ReadonlyArray<AST.AST>, actual: unknown): string => {
  const members = asts.flatMap(membersOf)
  const names = [...new Set(members.flatMap(kindOf))]
  const literals = members.filter(AST.isLiteral).flatMap(kindOf)
  const hint = typeof actual === "string" ? didYouMean(actual, literals) : ""
  return `expected ${names.length > 2 ? `one of ${names.join(", ")}` : names.join(" or ")}${hint}`
}

const unknownKey = (key: string, parent: AST.AST | undefined): string => {
  const known = parent && AST.isTypeLiteral(parent) ? parent.propertySignatures.map(({ name }) => String(name)) : []
  // Messages name a nested key as `gates.focus`, and people type what they read.
  const [outer = "", ...inner] = key.split(".")
  if (known.includes(outer)) return `unknown key; put ${inner.join(".")} under ${outer}`
  return `unknown key${didYouMean(key, known) || `; expected one of ${known.join(", ")}`}`
}

/** What a failed filter said, or else what the schema says of itself. */
const unmet = ({ ast, issue }: ParseResult.Refinement): string =>
  issue._tag === "Type" && issue.message !== undefined
    ? issue.message
    : `expected ${Option.getOrElse(AST.getDescriptionAnnotation(ast), () => "another value")}`

/** A schema's own words for a mismatch, where it has them. */
const ownWords = (issue: ParseResult.Composite | ParseResult.Type | ParseResult.Forbidden): string | undefined =>
  AST.getMessageAnnotation(issue.ast).pipe(
    Option.map((say) => say(issue)),
    Option.filter(Predicate.isString),
    Option.getOrUndefined,
  )

/**
 * Schema's finding in a user's words: the first, and of a union's members the one that got furthest. Of itself it never
 * quotes a value, which could be a key pasted in the wrong place.
 */
export const firstIssue = (issue: ParseResult.ParseIssue, path: Issue["path"] = [], parent?: AST.AST): Issue => {
  switch (issue._tag) {
    case "Pointer":
      return firstIssue(issue.issue, path.concat(issue.path), parent)
    case "Transformation":
      return firstIssue(issue.issue, path)
    case "Refinement":
      return issue.kind === "From" ? firstIssue(issue.issue, path) : { path, problem: unmet(issue) }
    case "Composite": {
      const issues: ReadonlyArray<ParseResult.ParseIssue> = [issue.issues].flat()
      const furthest = issues.find((member) => member._tag !== "Type")
      return furthest === undefined
        ? { path, problem: ownWords(issue) ?? mismatch([issue.ast], issue.actual) }
        : firstIssue(furthest, path, issue.ast)
    }
    case "Unexpected":
      return { path, problem: unknownKey(String(path.at(-1)), parent), isUnknownKey: true }
    case "Missing":
      return { path, problem: `is missing; ${mismatch([issue.ast.type], undefined)}` }
    case "Type":
    case "Forbidden":
      return { path, problem: ownWords(issue) ?? mismatch([issue.ast], issue.actual) }
  }
}
