import { emptyState, feed, type Key, keyOf, seal } from "./hash.js"

/**
 * `thing` is a path, link, number or identifier. It stands for its kind alone, so that a word inside a name asks for
 * nothing. `foreign` is a letter of a script that is neither English nor Chinese.
 */
export type TokenKind = "word" | "han" | "thing" | "mark" | "foreign"

export interface Token {
  readonly kind: TokenKind
  readonly key: Key
  readonly text: string
}

/** For each common Chinese character from `firstHan` on, the code of its Simplified form. */
export type Simplifier = Uint16Array
export const firstHan = 0x4e00
export const lastHan = 0x9fff

/** A link; a word, or several joined as in a path; or any other single character. */
const pieces = /https?:\/\/[!-~]+|[@~./\\]{0,4}\w+(?:['’./\\:@-]{1,3}\w+)*|\S/g

const things: ReadonlyArray<readonly [shape: RegExp, key: Key]> = Object.entries({
  "<pull request>": /^http.*\/(?:pull|merge_requests)\//,
  "<issue>": /^http.*\/issues\//,
  "<ci run>": /^http.*\/(?:actions|jobs|pipelines)\//,
  "<local link>": /^https?:\/\/(?:localhost|127\.)/,
  "<link>": /^https?:/,
  "<number>": /^\d+$/,
  "<length>": /^[\d.]+(?:px|r?em|vh|vw|pt)$/,
  "<version>": /^v?\d+(?:\.\d+)+$/,
  "<figure>": /^\d[\d:./-]*[a-z]{0,2}$/,
  "<log file>": /\.(?:log|txt):\d|\.log$|^@(?:terminal|zsh|bash|powershell|node)$/i,
  "<document>": /\.(?:mdx?|mdc|rst|adoc|tex|docx|txt)(?::[\d:-]+)?$|^@?(?:\.\/)?docs?\/[\w/-]*$/i,
  "<style file>": /\.(?:s?css|less)(?::[\d:-]+)?$/,
  "<picture>": /\.(?:png|jpe?g|svg|gif|webp)$/,
  "<settings file>": /\.(?:json|ya?ml|toml|ini|env|conf|lock|xml)(?::[\d:-]+)?$|^@?\.[a-z]+$/,
  "<test file>": /[._](?:test|spec)\.\w+$|\btest_\w+\.py/,
  "<source line>": /\.[a-z]{1,6}:\d/,
  "<source file>":
    /\.(?:[cm]?[jt]sx?|py|go|rs|java|kt|swift|rb|php|cs|c|cc|cpp|h|vue|svelte|sh|sql|html|dart|lua|nix|tf)$/,
  "<command>": /^\/[\w:-]+$/,
  "<path>": /^[@~./\\]|\\|\/.*\//,
  "<error name>": /[a-z](?:Error|Exception)$/,
  "<name>": /_|[a-z]{2}\.[a-zA-Z]{2}|^[a-z]{2,}[A-Z]|^[A-Z][a-z]+[A-Z][a-z]{3}|\d\w*\d/,
}).map(([name, shape]) => [shape, keyOf(name)])

const isLowerCase = (code: number): boolean => code >= 0x61 && code <= 0x7a

const isPlain = (piece: string): boolean => {
  if (!isLowerCase(piece.charCodeAt(0) | 0x20)) return false
  for (let at = 1; at < piece.length; at++) if (!isLowerCase(piece.charCodeAt(at))) return false
  return true
}

const word = (text: string): Token => {
  const lowered = text.toLowerCase()
  return { kind: "word", key: keyOf(lowered), text: lowered }
}

/** Accented Latin up to the Indic scripts and beyond, kana, and Hangul. */
const isForeign = (code: number): boolean =>
  (code >= 0xc0 && code < 0x2000 && code !== 0xd7) ||
  (code >= 0x3040 && code < 0x3100) ||
  (code >= 0xac00 && code < 0xd7b0)

const character = (text: string, simplifier: Simplifier): Token => {
  const code = text.charCodeAt(0)
  if (code >= firstHan && code <= lastHan) {
    return { kind: "han", key: seal(feed(emptyState, simplifier[code - firstHan] ?? code)), text }
  }
  return { kind: isForeign(code) ? "foreign" : "mark", key: keyOf(text === "。" ? "." : text), text }
}

/** The tokens of one line. */
export const tokenise = (line: string, simplifier: Simplifier): Array<Token> => {
  const tokens: Array<Token> = []
  for (const piece of line.match(pieces) ?? []) {
    if (isPlain(piece)) tokens.push(word(piece))
    else if (piece.length === 1 && (piece < "0" || piece > "9")) tokens.push(character(piece, simplifier))
    else {
      const thing = things.find(([shape]) => shape.test(piece))
      if (thing) tokens.push({ kind: "thing", key: thing[1], text: piece })
      else for (const part of piece.replace(/['’]/g, "").split(/[./:@-]+/)) tokens.push(word(part))
    }
  }
  return tokens
}
