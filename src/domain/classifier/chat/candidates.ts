/** Finds what may be the answer in a reply that thinks aloud, drafts, quotes or explains itself. */
import * as Option from "effect/Option"
import { parseJson } from "../remote/wire.js"

/** How the words before a candidate present it. A higher standing overrules a lower one. */
export const standings = { example: 0, aside: 1, plain: 2, answer: 3, final: 4 } as const

export interface Candidate {
  /** Parsed JSON, or the bare text where it is none. */
  readonly content: unknown
  readonly standing: number
}

const candidate = (text: string, standing: number): Candidate => ({
  content: Option.getOrElse(parseJson(text), () => text),
  standing,
})

const markers: ReadonlyArray<readonly [number, RegExp]> = [
  [standings.example, /\bfor (example|instance)\b|\be\.g\b|^\W*(an? )?example\b|例如|比如|示例|範例/gi],
  [
    standings.aside,
    /\b(example|draft|initial(ly)?|first (guess|thought)|at first|template|wrote|says|said|quote[ds]?|contains)\b|\b(not|rather than|instead of)\W*$|\bnot (\w+ )?final\b|草稿|初步|写道|寫道|而不是/gi,
  ],
  [
    standings.answer,
    /\b(the|my) answer( is|\W*$)|^\W*answer\W*$|\b(actually|wait|correct(ed|ion)|revised)\b|答案|结论|結論|更正/gi,
  ],
  [standings.final, /\bfinal(ly)?\b|<(final_)?answer>|最终|最終/gi],
]

/** By the marker that ends last in the sentence that leads up to a candidate. */
const standingAfter = (lead: string): number => {
  const sentences = lead
    .slice(-300)
    .replace(/```\w*/g, "")
    .split(/(?<!e\.g)[.!?]\s|[\n。！？]/)
  const sentence = sentences.findLast((part) => /\p{L}/u.test(part)) ?? ""
  const found = markers.flatMap(([standing, marker]) =>
    [...sentence.matchAll(marker)].map((match) => ({ standing, end: match.index + match[0].length })),
  )
  return found.sort((a, b) => b.end - a.end)[0]?.standing ?? standings.plain
}

/** Where the brackets that open at `start` close, or undefined where they never do. */
const endOfJson = (text: string, start: number): number | undefined => {
  let [depth, inString] = [0, false]
  for (let at = start; at < text.length; at++) {
    const character = text[at]
    if (character === '"') inString = !inString
    else if (inString) at += character === "\\" ? 1 : 0
    else if (character === "{" || character === "[") depth++
    else if ((character === "}" || character === "]") && --depth === 0) return at + 1
  }
  return undefined
}

const reasoningTag = "think|thinking|thought|reasoning|analysis|scratchpad|reflection"
const landmarks = new RegExp(
  [
    `(?<opens>[<[◁](?:${reasoningTag})[>\\]▷])`,
    `(?<closes>[<[◁]/(?:${reasoningTag})[>\\]▷]|<\\|channel\\|>final<\\|message\\|>)`,
    `\\{\\s{0,99}["']|\\[\\s{0,99}["{]`,
  ].join("|"),
  "gi",
)

/** Each one costs a pass to the reply's end. */
const mostUnclosed = 20

interface Piece {
  readonly text: string
  readonly isJson: boolean
}

/** Splits a reply into prose and JSON, and leaves its reasoning out. A tag inside JSON is text like any other. */
const piecesOf = (reply: string): ReadonlyArray<Piece> => {
  const pieces: Array<Piece> = []
  let from = 0
  let unclosed = 0
  /** For each reasoning block that is open, how many pieces came before it. */
  const blocks: Array<number> = []
  for (const { 0: landmark, index, groups } of reply.matchAll(landmarks)) {
    if (index < from) continue
    const isTag = groups?.opens !== undefined || groups?.closes !== undefined
    const end = isTag ? index + landmark.length : unclosed < mostUnclosed ? endOfJson(reply, index) : undefined
    if (end === undefined) {
      unclosed++
      continue
    }
    pieces.push({ text: reply.slice(from, index), isJson: false })
    from = end
    if (!isTag) pieces.push({ text: reply.slice(index, end), isJson: true })
    else if (groups?.opens !== undefined) blocks.push(pieces.length)
    // A chat template may have opened the block itself, so a lone closing tag ends one that began with the reply.
    else pieces.length = blocks.pop() ?? 0
  }
  pieces.push({ text: reply.slice(from), isJson: false })
  return pieces.slice(0, blocks[0])
}

/** The rest of the sentence in which the JSON before stood. It speaks of that JSON, and not of the next. */
const restOfSentence = /^[^\n]*?(?:[.!?]\s|[。！？])/
/** A line such as `Final answer: card arrival`. A label may hold spaces and signs. */
const bareFinal = /(?:\bfinal(?: answer)?(?: is)?[*\s]*[:：]|最[终終]答案[是为為]?[:：]?)[\s*`]*([^\s*`].*)/giu

/** Each JSON value outside the reply's reasoning, in order. A reply with none is its own candidate. */
export const candidatesIn = (reply: string): ReadonlyArray<Candidate> => {
  const whole = parseJson(reply)
  if (Option.isSome(whole)) return [{ content: whole.value, standing: standings.plain }]

  const candidates: Array<Candidate> = []
  let prose = ""
  for (const { text, isJson } of piecesOf(reply)) {
    if (isJson) {
      candidates.push(candidate(text, standingAfter(candidates.length > 0 ? prose.replace(restOfSentence, "") : prose)))
    }
    prose = isJson ? "" : prose + text
  }
  const label = [...prose.matchAll(bareFinal)].at(-1)?.[1]
  if (label !== undefined) return [...candidates, candidate(label, standings.final)]
  return candidates.length > 0 ? candidates : [candidate(prose.replace(/```(json)?/gi, "").trim(), standings.plain)]
}
