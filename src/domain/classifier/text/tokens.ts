import { emptyState, feed, type Key, keyOf, seal } from "../../base/hash.js"
import { literalKind } from "./literals.js"

/**
 * `literal` is a path, link, number or identifier. It stands for its kind alone, so that a word inside a name asks for
 * nothing. `foreign` is a letter of a script that is neither English nor Chinese.
 */
export type TokenKind = "word" | "han" | "literal" | "mark" | "foreign"

export interface Token {
  readonly kind: TokenKind
  readonly key: Key
  readonly text: string
}

/** For each common Chinese character from `firstHan` on, the code of its Simplified form. */
export type Simplifier = Uint16Array
export const firstHan = 0x4e00
export const lastHan = 0x9fff

/** A link; a word, or several joined as in a path; a run of Chinese; or any other single character. */
const pieces = /https?:\/\/[!-~]+|[@~./\\]{0,4}\w+(?:['’./\\:@-]{1,3}\w+)*|[\u4e00-\u9fff]+|\S/g

const joints = /[./:@-]+/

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

const isHan = (code: number): boolean => code >= firstHan && code <= lastHan
const isDigit = (code: number): boolean => code >= 0x30 && code <= 0x39

const han = (run: string, at: number, simplifier: Simplifier): Token => {
  const simplified = simplifier[run.charCodeAt(at) - firstHan] ?? 0
  return { kind: "han", key: seal(feed(emptyState, simplified)), text: run.charAt(at) }
}

const character = (text: string): Token => ({
  kind: isForeign(text.charCodeAt(0)) ? "foreign" : "mark",
  key: keyOf(text === "。" ? "." : text),
  text,
})

const addPiece = (tokens: Array<Token>, piece: string): void => {
  if (isPlain(piece)) tokens.push(word(piece))
  else if (piece.length === 1 && !isDigit(piece.charCodeAt(0))) tokens.push(character(piece))
  else {
    const literal = literalKind(piece)
    if (literal) tokens.push({ kind: "literal", key: keyOf(literal), text: piece })
    else for (const part of piece.replaceAll("'", "").replaceAll("’", "").split(joints)) tokens.push(word(part))
  }
}

/** The tokens of one line. */
export const tokenise = (line: string, simplifier: Simplifier): Array<Token> => {
  const tokens: Array<Token> = []
  for (const piece of line.match(pieces) ?? []) {
    if (!isHan(piece.charCodeAt(0))) addPiece(tokens, piece)
    else for (let at = 0; at < piece.length; at++) tokens.push(han(piece, at, simplifier))
  }
  return tokens
}
