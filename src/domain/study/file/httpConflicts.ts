import type { Issue } from "../../base/schema/firstIssue.js"
import { didYouMean } from "../../base/text/nearest.js"
import { placeholdersIn } from "../../classifier/remote/template.js"
import type { Role } from "../Variant.js"
import type { HttpSpec } from "./BackendSpec.js"

/** What the variants add to the state. */
const added = /^previous_(turn(\.(user|assistant)_message)?|decision(\..+)?)$/

/** No problem quotes a header's value, which may be a secret. */
const headerProblem = (name: string, value: string): string | undefined => {
  if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) return "is no name for a header"
  if (/[^ -~]/.test(value)) return "holds a line break or another character that no header may"
  const rest = value.replace(/\$\{[A-Z_a-z]\w*\}/g, "")
  if (/\$\{|\{\{/.test(rest)) return `can be filled from an environment variable alone, as in "\${API_TOKEN}"`
  if (rest === value && /^authorization$|api.?key|token$|secret|password/i.test(name)) {
    return `holds a key, which belongs in the environment; write "\${API_TOKEN}" in its place`
  }
  return undefined
}

/** What an `http` backend may not say. `state` is the study's. */
export function* httpConflicts(
  { url, headers = {}, body }: HttpSpec,
  state: ReadonlyArray<string>,
  role: Role,
): Iterable<Issue> {
  if (/\$\{|\{\{/.test(url)) {
    yield { path: [role, "url"], problem: "is not filled in; a row's values go in body, and variables in headers" }
  }
  for (const [name, value] of Object.entries(headers)) {
    const problem = headerProblem(name, value)
    if (problem !== undefined) yield { path: [role, "headers", name], problem }
  }
  if (body === undefined) return
  const path = [role, "body"]
  if (typeof body !== "object") yield { path, problem: "expected keys with values or a list, and not JSON in a string" }
  const names = placeholdersIn(body)
  if (names.length === 0) yield { path, problem: `holds nothing of the row; write "{{${state[0]}}}", in quotes` }
  for (const name of names.filter((name) => !state.includes(name) && !added.test(name))) {
    yield {
      path,
      problem: `{{${name}}} is not among the state's columns: ${state.join(", ")}${didYouMean(name, state)}`,
    }
  }
}
