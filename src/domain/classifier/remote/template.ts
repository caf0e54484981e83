/** A request's body as a user wrote it, with `"{{column}}"` where a row's values go. */
import * as Predicate from "effect/Predicate"
import { lookup, mapValues } from "../../base/schema/Dictionary.js"
import { cellText } from "../../tables/cells.js"

const placeholder = /\{\{\s*([^{}]*?)\s*\}\}/g

/** The names in a template's placeholders. */
export const placeholdersIn = (template: unknown): ReadonlyArray<string> => {
  if (typeof template === "string") return [...template.matchAll(placeholder)].map(([, name = ""]) => name)
  return Predicate.isObject(template) ? Object.values(template).flatMap(placeholdersIn) : []
}

/** A field of the state, or one inside it, as `previous_turn.user_message`. Null where this variant has none. */
const valueOf = (state: unknown, name: string): unknown => {
  const field = (parent: unknown, key: string): unknown =>
    Predicate.isRecord(parent) ? lookup(parent, key) : undefined
  return field(state, name) ?? name.split(".").reduce(field, state) ?? null
}

/**
 * A placeholder that is a whole string gives way to the value itself, and one in a longer string to its text. The
 * filling is done on parsed JSON and in one pass, so nothing in a row can add a field or pass for a placeholder.
 */
export const fillIn = (template: unknown, state: unknown): unknown => {
  if (Array.isArray(template)) return template.map((item) => fillIn(item, state))
  if (Predicate.isRecord(template)) return mapValues(template, (value) => fillIn(value, state))
  if (typeof template !== "string") return template
  const [first] = template.matchAll(placeholder)
  return first?.[0] === template
    ? valueOf(state, first[1] ?? "")
    : template.replace(placeholder, (_, name: string) => cellText(valueOf(state, name)))
}
