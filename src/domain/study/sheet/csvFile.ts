import Papa from "papaparse"
import { needsGuard } from "../../tables/cells.js"
import type { Sheet } from "./Sheet.js"

/** UTF-8 with the mark that Excel needs for Chinese. An apostrophe guards each cell that must stay text. */
export const csvFile = ({ columns, rows }: Sheet): string =>
  `\ufeff${Papa.unparse([columns.map(({ name }) => name), ...rows], { escapeFormulae: needsGuard, quotes: true })}\r\n`
