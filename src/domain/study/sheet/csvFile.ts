import Papa from "papaparse"
import type { Sheet } from "./Sheet.js"

/** What Excel would run as a formula, or turn into a rounded number or a date. */
const notLeftAsText = /^\s*[=+\-@＝＋－＠']|^[\t\r]|^(0\d+|\d{12,}|\d+e\d+|\d+([-/.:]\d+)+)$/i

/** UTF-8 with the mark that Excel needs for Chinese. An apostrophe guards each cell that must stay text. */
export const csvFile = ({ columns, rows }: Sheet): string =>
  `\ufeff${Papa.unparse([columns.map(({ name }) => name), ...rows], { escapeFormulae: notLeftAsText, quotes: true })}\r\n`
