/** A workbook of text cells with drop-down lists, which the small libraries for writing xlsx don't offer. */
import { strToU8, zipSync } from "fflate"
import { mapValues } from "../../base/schema/Dictionary.js"
import { ends } from "../../base/text/clip.js"
import type { Column, Sheet } from "./Sheet.js"

const schemas = "http://schemas.openxmlformats.org"
const main = `xmlns="${schemas}/spreadsheetml/2006/main"`
const relations = `${schemas}/officeDocument/2006/relationships`

/** Excel refuses a workbook with a longer cell. */
const longestCell = 32_767

// biome-ignore lint/suspicious/noControlCharactersInRegex: XML can't hold them
const beyondXml = /[\u0000-\u0008\u000b-\u001f\ufffe\uffff]|_(?=x[\da-f]{4}_)/gi

const escaped = (text: string): string =>
  text
    .replace(beyondXml, (character) => `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}_`)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")

const letters = (index: number): string =>
  (index < 26 ? "" : letters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26))

/** Indexes into `styles`. Each has the format Text, so a cell stays text after it is edited too. */
const style = { body: 1, header: 2, answer: 3 }
const textStyle = (font: number, fill: number): string =>
  `<xf numFmtId="49" fontId="${font}" fillId="${fill}" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1" applyFill="1" applyAlignment="1"><alignment vertical="top" wrapText="1"/></xf>`
const plainStyle = '<xf numFmtId="0" fontId="0" fillId="0" borderId="0"/>'
const font = '<sz val="11"/><name val="Calibri"/>'
const styles = `<styleSheet ${main}>
<fonts count="2"><font>${font}</font><font><b/>${font}</font></fonts>
<fills count="3"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill><fill><patternFill patternType="solid"><fgColor rgb="FFFFF8DC"/></patternFill></fill></fills>
<borders count="1"><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs count="1">${plainStyle}</cellStyleXfs>
<cellXfs count="4">${plainStyle}${textStyle(0, 0)}${textStyle(1, 0)}${textStyle(0, 2)}</cellXfs>
<cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`

const worksheet = ({ columns, rows }: Sheet, after = ""): string => {
  const cell = (text: string, column: number, row: number): string => {
    const look = row === 1 ? style.header : columns[column]?.choices ? style.answer : style.body
    const start = `<c r="${letters(column)}${row}" s="${look}"`
    const content = `<is><t xml:space="preserve">${escaped(ends(text, longestCell))}</t></is>`
    return text === "" ? `${start}/>` : `${start} t="inlineStr">${content}</c>`
  }
  const data = [columns.map(({ name }) => name), ...rows].map(
    (texts, at) => `<row r="${at + 1}">${texts.map((text, column) => cell(text, column, at + 1)).join("")}</row>`,
  )
  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  )
  const frozenHeader = '<pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>'
  return `<worksheet ${main}><sheetViews><sheetView workbookViewId="0">${frozenHeader}</sheetView></sheetViews><cols>${widths.join("")}</cols><sheetData>${data.join("")}</sheetData>${after}</worksheet>`
}

/**
 * The lists stand on a sheet of their own, each beside what its labels mean. Written into the rule, they could hold
 * no comma and 255 characters.
 */
const listsSheet = (lists: ReadonlyArray<Column>): Sheet => ({
  columns: lists.flatMap(({ name, width }) => [
    { name, width },
    { name: "", width: 2 * width },
  ]),
  rows: Array.from({ length: Math.max(...lists.map(({ choices = [] }) => choices.length)) }, (_, at) =>
    lists.flatMap(({ choices = [] }) => [String(choices[at]?.label ?? ""), choices[at]?.description ?? ""]),
  ),
})

const dropDowns = ({ columns, rows }: Sheet, lists: ReadonlyArray<Column>): string => {
  const rules = lists.map((list, at) => {
    const [here, there] = [letters(columns.indexOf(list)), letters(2 * at)]
    const source = `labels!$${there}$2:$${there}$${(list.choices?.length ?? 0) + 1}`
    return `<dataValidation type="list" allowBlank="1" showErrorMessage="1" sqref="${here}2:${here}${rows.length + 1}"><formula1>${source}</formula1></dataValidation>`
  })
  return `<dataValidations count="${rules.length}">${rules.join("")}</dataValidations>`
}

const relationships = (targets: ReadonlyArray<readonly [type: string, target: string]>): string => {
  const each = targets.map(
    ([type, target], at) => `<Relationship Id="rId${at + 1}" Type="${relations}/${type}" Target="${target}"/>`,
  )
  return `<Relationships xmlns="${schemas}/package/2006/relationships">${each.join("")}</Relationships>`
}

const override = (part: string, type: string): string =>
  `<Override PartName="/xl/${part}.xml" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`

/** The sheet must have a row, and a column with choices. */
export const xlsxFile = (sheet: Sheet): Uint8Array => {
  const lists = sheet.columns.filter(({ choices }) => choices !== undefined)
  const parts = {
    "[Content_Types].xml": `<Types xmlns="${schemas}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${override("workbook", "sheet.main")}${override("styles", "styles")}${override("worksheets/sheet1", "worksheet")}${override("worksheets/sheet2", "worksheet")}</Types>`,
    "_rels/.rels": relationships([["officeDocument", "xl/workbook.xml"]]),
    "xl/workbook.xml": `<workbook ${main} xmlns:r="${relations}"><bookViews><workbookView/></bookViews><sheets><sheet name="turns" sheetId="1" r:id="rId1"/><sheet name="labels" sheetId="2" r:id="rId2"/></sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": relationships([
      ["worksheet", "worksheets/sheet1.xml"],
      ["worksheet", "worksheets/sheet2.xml"],
      ["styles", "styles.xml"],
    ]),
    "xl/styles.xml": styles,
    "xl/worksheets/sheet1.xml": worksheet(sheet, dropDowns(sheet, lists)),
    "xl/worksheets/sheet2.xml": worksheet(listsSheet(lists)),
  }
  const declaration = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n'
  return zipSync(mapValues(parts, (xml) => strToU8(declaration + xml)))
}
