import * as Effect from "effect/Effect"
import readWorkbook from "read-excel-file/node"
import { megabyte, ParseError, type TableRow, tableLimits, type Wanted } from "../../domain/tables/Table.js"
import { numberText, unpackedBytes, workbookRows } from "../../domain/tables/workbook.js"

const unreadable = new ParseError("is not an xlsx workbook, or is damaged. Save it again as xlsx or CSV")
const tooLarge = new ParseError(`unpacks to over ${tableLimits.unpackedWorkbookBytes / megabyte} MB. Save it as CSV`)

export const readXlsx = (bytes: Buffer, wanted: Wanted): Effect.Effect<ReadonlyArray<TableRow | ParseError>> => {
  const size = unpackedBytes(bytes)
  if (size === undefined) return Effect.succeed([unreadable])
  if (size > tableLimits.unpackedWorkbookBytes) return Effect.succeed([tooLarge])
  return Effect.tryPromise(() => readWorkbook(bytes, { parseNumber: numberText })).pipe(
    Effect.match({ onFailure: () => [unreadable], onSuccess: (sheets) => workbookRows(sheets, wanted) }),
  )
}
