import { expect, it } from "@effect/vitest"
import * as Arbitrary from "effect/Arbitrary"
import * as FastCheck from "effect/FastCheck"
import * as Schema from "effect/Schema"
import { compileGuard } from "../../scripts/bundling/compileGuard.js"
import * as guards from "../../src/domain/router/guards.js"

/** The value with one part of it, chosen by `turns`, replaced or added. */
const damage = (value: unknown, [turn, ...rest]: Array<number>, junk: unknown): unknown => {
  if (turn === undefined || typeof value !== "object" || value === null) return junk
  const keys = [...Object.keys(value), Array.isArray(value) ? String(value.length) : "extra"]
  const key = keys[turn % keys.length] ?? ""
  return Object.assign(structuredClone(value), { [key]: damage(Reflect.get(value, key), rest, junk) })
}

const junk = FastCheck.constantFrom(
  undefined,
  null,
  "",
  "DEV",
  "x".repeat(2001),
  -1,
  0.5,
  2,
  true,
  [],
  [1],
  {},
  Array(21).fill("DEV"),
)
const asJson = (value: unknown) => JSON.parse(JSON.stringify(value) ?? "null")

it.each(Object.entries(guards))("the hook's compiled %s agrees with its schema", (_, is) => {
  const { ast, exact } = is.source ?? expect.fail("no source")
  const compiled = new Function(`return ${compileGuard(ast, exact)}`)()
  const verdicts = new Set<boolean>()
  const agrees = FastCheck.property(
    Arbitrary.make(Schema.make(ast)),
    FastCheck.array(FastCheck.nat(), { maxLength: 5 }),
    junk,
    (sound, turns, bad) => {
      for (const value of [asJson(sound), asJson(damage(asJson(sound), turns, bad))]) {
        verdicts.add(is(value))
        expect(compiled(value), JSON.stringify(value)).toBe(is(value))
      }
    },
  )
  FastCheck.assert(agrees, { numRuns: 300 })
  expect(verdicts.size).toBe(2)
})

it("a schema that can't be compiled fails the build", () => {
  expect(() => compileGuard(Schema.Number.pipe(Schema.multipleOf(2)).ast, false)).toThrow("can't compile")
})
