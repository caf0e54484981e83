/**
 * "Review my changes and fix what you find" is mostly the words of a review, and a model that adds up words is sure
 * that it is one. So each clause is also read by itself, and a single one that asks for an edit outweighs the rest.
 */

import { keyOf } from "../../base/hash.js"
import { indexOfMax, type Linear, score, softmax } from "../../classifier/linear/Linear.js"
import type { Passage, Reader, Sentence } from "../../classifier/text/passage.js"
import { type PipelineId, pipelineIds } from "../routing/Pipeline.js"
import { clausesOf, editVerbs } from "./clauses.js"
import { clauseBags } from "./features.js"

/** What a request asks to have edited. A pipeline that edits one of these can see to those before it. */
export const edits = ["nothing", "documents", "code"] as const
export type Edit = (typeof edits)[number]

export const editOf = (pipeline: PipelineId): Edit =>
  pipeline === "chat" || pipeline === "review-only" ? "nothing" : pipeline === "docs-only" ? "documents" : "code"

/** Logits added to a clause's asking for code. Repairs often follow a review, and a document's subject is often code. */
const leanings: Readonly<Partial<Record<PipelineId, number>>> = { "review-only": 1, "docs-only": -0.3 }

/** The same for a clause that follows an opening question and is none itself: "why is it slow? tame it". */
const afterQuestion = 2

/** Among many clauses one will look like an ask by chance, so each e-fold past `from` clauses costs these logits. */
const doubtOfMany = { from: 3, logits: 1.5 }

/** The chances from which a clause asks for code or for documents, and under which it plainly asks for no code. */
const bounds = { code: 0.35, documents: 0.6, none: 0.2 }

/** What is left of the code pipelines' chances where no clause asks for code. */
const unasked = 0.8

/** What an ask takes from the other pipelines: enough to put them under the threshold, and too little to reach it. */
const shareOf = (chance: number): number => Math.max(0.15, 0.6 * chance ** 2)

/** Bounds the hook's time: of more clauses, only the last with a verb of editing or writing are read. */
const mostRead = 8
const writing = keyOf("<verb write>")

const worthReading = (clauses: ReadonlyArray<Sentence>): ReadonlyArray<Sentence> =>
  clauses.length <= mostRead
    ? clauses
    : clauses
        .filter(({ classes }) => classes.some((key) => editVerbs.includes(key) || key === writing))
        .slice(-mostRead)

/** Corrects the chance of each pipeline, where a clause asks for an edit that the likeliest would not make. */
export const withSecondAsk = (
  chances: ReadonlyArray<number>,
  prompt: Passage,
  model: { readonly clauses: Linear; readonly reader: Reader; readonly personal?: unknown },
): ReadonlyArray<number> => {
  const likeliest = pipelineIds[indexOfMax(chances)] ?? "chat"
  if (editOf(likeliest) === "code") return chances

  const clauses = clausesOf(prompt, model.reader.lexicon)
  // What a lone ask means to a user is for their own labels to say.
  if (model.personal && clauses.length < 2) return chances
  const doubt = doubtOfMany.logits * Math.log(Math.max(1, clauses.length / doubtOfMany.from))
  const asked = worthReading(clauses).map((clause) => {
    const leaning = clauses[0]?.asks && !clause.asks ? afterQuestion : (leanings[likeliest] ?? 0)
    return softmax(score(model.clauses, clauseBags(clause), [0, -doubt, leaning - doubt]))
  })
  const chanceOf = (edit: Edit): number => Math.max(0, ...asked.map((each) => each[edits.indexOf(edit)] ?? 0))
  const giveTo = (pipeline: PipelineId): ReadonlyArray<number> => {
    const share = shareOf(chanceOf(editOf(pipeline)))
    return chances.map((chance, at) => (1 - share) * chance + (pipelineIds[at] === pipeline ? share : 0))
  }

  if (chanceOf("code") >= bounds.code) return giveTo("quick-dev")
  if (likeliest !== "docs-only" && chanceOf("documents") >= bounds.documents) return giveTo("docs-only")
  if (chanceOf("code") >= bounds.none) return chances
  return softmax(pipelineIds.map((id, at) => Math.log((chances[at] ?? 0) * (editOf(id) === "code" ? unasked : 1))))
}
