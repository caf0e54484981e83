/** How the server's text becomes a cell, where the driver's own reading would lose digits or depend on the time zone. */
import pg from "pg"
import { parseJson } from "../../../domain/tables/json.js"

type Parse = (text: string) => unknown

const { builtins, getTypeParser } = pg.types
const asItIs: Parse = (text) => text
const asIsoTime: Parse = (text) => text.replace(" ", "T").replace(/(:\d\d(\.\d+)?[+-]\d\d)$/, "$1:00")
const asNumberIfExact: Parse = (text) => (String(Number(text)) === text ? Number(text) : text)

/** Each type, the id of its array type, and its reading. */
const readings: ReadonlyArray<readonly [id: number, arrayId: number, parse: Parse]> = [
  [builtins.TIMESTAMP, 1115, asIsoTime],
  [builtins.TIMESTAMPTZ, 1185, asIsoTime],
  [builtins.DATE, 1182, asItIs],
  [builtins.INTERVAL, 1187, asItIs],
  [builtins.BYTEA, 1001, asItIs],
  [builtins.INT8, 1016, parseJson],
  [builtins.NUMERIC, 1231, asNumberIfExact],
  [builtins.JSON, 199, parseJson],
  [builtins.JSONB, 3807, parseJson],
]

const textArrayId: number = 1009

const eachItem = (item: unknown, parse: Parse): unknown =>
  Array.isArray(item) ? item.map((inner) => eachItem(inner, parse)) : typeof item === "string" ? parse(item) : item

const parsers = new Map(
  readings.flatMap(
    ([id, arrayId, parse]): ReadonlyArray<readonly [number, Parse]> => [
      [id, parse],
      [arrayId, (text) => eachItem(getTypeParser(textArrayId)(text), parse)],
    ],
  ),
)

export const types: pg.CustomTypesConfig = { getTypeParser: (id: number) => parsers.get(id) ?? getTypeParser(id) }
