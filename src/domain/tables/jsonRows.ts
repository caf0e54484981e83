/** A table in JSON: JSON Lines, indented objects one after another, an array, or an object that wraps an array. */
import { JSONParser } from "@streamparser/json"
import * as Either from "effect/Either"
import * as Predicate from "effect/Predicate"
import { headerScorer } from "./columns.js"
import { jsonMender, nestsOver } from "./json.js"
import { type JsonItem, jsonStream } from "./jsonStream.js"
import { ParseError, type Parser, rowTooDeep, type TableRow, tableLimits, type Wanted } from "./Table.js"

/** As much of a text's first value as the text holds. */
const firstValue = (start: string): unknown => {
  const parser = new JSONParser()
  let outermost: unknown
  parser.onValue = ({ value, parent, stack }) => {
    outermost = stack[1]?.value ?? parent ?? value
  }
  Either.try(() => parser.write(jsonMender()(start)))
  return outermost
}

/** The keys that lead to an array of rows with wanted columns, as in `{"data": [...]}`. None where `value` is a row. */
const wrapperKeys = (value: unknown, wanted: Wanted, depth = 0): ReadonlyArray<string> | undefined => {
  // A wrapper may have an id of its own.
  const isRow = (cells: object): boolean => headerScorer(wanted)(Object.keys(cells).filter((key) => key !== "id")) > 0
  if (Array.isArray(value)) return Predicate.isRecord(value[0]) && isRow(value[0]) ? [] : undefined
  if (!Predicate.isRecord(value) || isRow(value) || depth > 3) return undefined
  return Object.entries(value).flatMap(([key, inner]) => {
    const rest = /^[^.*]+$/.test(key) ? wrapperKeys(inner, wanted, depth + 1) : undefined
    return rest ? [[key, ...rest]] : []
  })[0]
}

const asRow = (item: JsonItem | ParseError): TableRow | ParseError => {
  if (item instanceof ParseError) return item
  const { line, value } = item
  if (!Predicate.isRecord(value)) return new ParseError('expected a JSON object, like {"column": "value"}', line)
  return nestsOver(value, tableLimits.nesting) ? rowTooDeep(line) : { line, cells: value }
}

/** `start` is the beginning of the text, from its first bracket on. */
export const jsonParser = (start: string, wanted: Wanted): Parser<string, TableRow> => {
  const stream = jsonStream({ rowsAt: start.startsWith("[") ? [] : wrapperKeys(firstValue(start), wanted) })
  return { push: (piece) => Array.from(stream.push(piece), asRow), end: () => Array.from(stream.end(), asRow) }
}
