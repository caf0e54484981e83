/** Turns a schema into the source of a plain function that accepts the same JSON values. */
import * as Array from "effect/Array"
import * as Option from "effect/Option"
import * as SchemaAST from "effect/SchemaAST"

/** A filter is known by the JSON Schema keyword that it carries. */
const keywords: Readonly<Record<string, string>> = {
  minLength: ".length >=",
  maxLength: ".length <=",
  minItems: ".length >=",
  maxItems: ".length <=",
  minimum: " >=",
  maximum: " <=",
}

const unsupported = (ast: SchemaAST.AST): never => {
  throw new Error(`can't compile a guard for ${ast}`)
}

const all = (tests: ReadonlyArray<string>): string => `(${tests.join(" && ")})`

const filterTests = (ast: SchemaAST.Refinement, value: string): ReadonlyArray<string> =>
  Object.entries(Option.getOrElse(SchemaAST.getJSONSchemaAnnotation(ast), () => unsupported(ast))).map(
    ([keyword, limit]) =>
      keyword === "pattern" ? `/${limit}/.test(${value})` : `${value}${keywords[keyword] ?? unsupported(ast)} ${limit}`,
  )

/** Fields of one type share its test, or a config's nine pipelines would each spell out their ten stages. */
const objectTests = (
  { propertySignatures, indexSignatures }: SchemaAST.TypeLiteral,
  value: string,
  exact: boolean,
): ReadonlyArray<string> => {
  const namesOf = (fields: ReadonlyArray<SchemaAST.PropertySignature>): string =>
    JSON.stringify(fields.map(({ name }) => name))
  const byTest = Array.groupBy(propertySignatures, ({ type, isOptional }) =>
    isOptional ? `value === undefined || ${testOf(type, "value", exact)}` : testOf(type, "value", exact),
  )
  return [
    `typeof ${value} === "object" && ${value} !== null && !Array.isArray(${value})`,
    ...Object.entries(byTest).map(
      ([test, fields]) => `${namesOf(fields)}.map((key) => ${value}[key]).every((value) => ${test})`,
    ),
    ...indexSignatures.map(({ type }) => `Object.values(${value}).every(${compileGuard(type, exact)})`),
    ...(exact && indexSignatures.length === 0
      ? [`Object.keys(${value}).every((key) => ${namesOf(propertySignatures)}.includes(key))`]
      : []),
  ]
}

const testOf = (ast: SchemaAST.AST, value: string, exact: boolean): string => {
  switch (ast._tag) {
    case "UnknownKeyword":
      return "true"
    case "UndefinedKeyword":
    case "StringKeyword":
    case "NumberKeyword":
    case "BooleanKeyword":
      return `typeof ${value} === "${ast._tag.replace("Keyword", "").toLowerCase()}"`
    case "Literal":
      return `${value} === ${JSON.stringify(ast.literal)}`
    case "Union": {
      const literals = ast.types.filter(SchemaAST.isLiteral).map(({ literal }) => literal)
      return literals.length === ast.types.length
        ? `${JSON.stringify(literals)}.includes(${value})`
        : `(${ast.types.map((type) => testOf(type, value, exact)).join(" || ")})`
    }
    case "Refinement":
      return all([testOf(ast.from, value, exact), ...filterTests(ast, value)])
    case "TypeLiteral":
      return all(objectTests(ast, value, exact))
    case "TupleType": {
      const [item, ...others] = [...ast.rest, ...ast.elements]
      if (item === undefined || others.length > 0 || ast.rest.length === 0) return unsupported(ast)
      return all([`Array.isArray(${value})`, `${value}.every(${compileGuard(item.type, exact)})`])
    }
    default:
      return unsupported(ast)
  }
}

/** With `exact`, an unknown key is refused. A schema that it doesn't know how to compile fails the build. */
export const compileGuard = (ast: SchemaAST.AST, exact: boolean): string => `(value) => ${testOf(ast, "value", exact)}`
