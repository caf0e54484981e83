/**
 * Tells the kind of a literal: a link, file, number or name. Plain string tests, since each regular expression
 * is compiled anew in every run of the hook.
 */

const linkKinds: ReadonlyArray<readonly [part: string, kind: string]> = [
  ["/pull/", "<pull request>"],
  ["/merge_requests/", "<pull request>"],
  ["/issues/", "<issue>"],
  ["/actions/", "<ci run>"],
  ["/jobs/", "<ci run>"],
  ["//localhost", "<local link>"],
  ["//127.", "<local link>"],
]

const extensions: ReadonlyArray<readonly [list: string, kind: string]> = [
  [
    " ts tsx js jsx mjs cjs py go rs java kt swift rb php cs c cc cpp h vue svelte sh sql html dart lua nix tf ",
    "<source file>",
  ],
  [" md mdx mdc rst adoc tex docx txt ", "<document>"],
  [" json yaml yml toml ini env conf lock xml gitignore ", "<settings file>"],
  [" css scss less ", "<style file>"],
  [" png jpg jpeg svg gif webp ", "<picture>"],
  [" log ", "<log file>"],
]

const terminals = ["@terminal", "@zsh", "@bash", "@powershell", "@node"]

const isDigit = (character = ""): boolean => character >= "0" && character <= "9"

const figureKind = (piece: string): string => {
  if (Number.isInteger(Number(piece)) && !piece.includes(".")) return "<number>"
  if (piece.endsWith("px") || piece.endsWith("em")) return "<length>"
  return piece.includes(".") && isDigit(piece.at(-1)) ? "<version>" : "<figure>"
}

/** `piece` is in lower case, and may end in the lines that it points at: `app.ts:12-30`. */
const fileKind = (piece: string): string | undefined => {
  const dot = piece.lastIndexOf(".")
  if (dot < 0) return undefined
  const [extension = "", lines] = piece.slice(dot + 1).split(":")
  // Editors keep a terminal's output in a text file, and point at its lines.
  if (extension === "txt" && lines !== undefined) return "<log file>"
  const kind = extensions.find(([list]) => list.includes(` ${extension} `))?.[1]
  if (kind !== "<source file>") return kind
  if (piece.includes("test.") || piece.includes(".spec.") || piece.includes("test_")) return "<test file>"
  return lines === undefined ? kind : "<source line>"
}

const pathKind = (piece: string): string | undefined => {
  const slashes = piece.split("/").length - 1
  if (terminals.includes(piece)) return "<log file>"
  if (piece.includes("docs/")) return "<document>"
  if (piece.startsWith("/") && slashes === 1) return "<command>"
  return slashes > 1 || piece.includes("\\") || "@~./".includes(piece.charAt(0)) ? "<path>" : undefined
}

/** snake_case, a.member, camelCase, PascalCase, or a hash. */
const name = /_|[a-z]{2}\.[a-zA-Z]{2}|^[a-z]{2,}[A-Z]|^[A-Z][a-z]+[A-Z][a-z]{3}|\d\w*\d/

/** What a piece of ASCII text stands for, unless it is just words. */
export const literalKind = (piece: string): string | undefined => {
  const lowered = piece.toLowerCase()
  if (lowered.includes("://")) return linkKinds.find(([part]) => lowered.includes(part))?.[1] ?? "<link>"
  const file = fileKind(lowered)
  if (file !== undefined) return file
  if (isDigit(lowered[0]) || (lowered[0] === "v" && isDigit(lowered[1]))) return figureKind(lowered)
  if (piece.endsWith("Error") || piece.endsWith("Exception")) return "<error name>"
  return pathKind(lowered) ?? (name.test(piece) ? "<name>" : undefined)
}
