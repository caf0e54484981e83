import { type Bag, indexOfMax, type Linear, score, softmax } from "../../src/domain/classifier/linear/Linear.js"
import { type Recipe, train } from "../../src/domain/classifier/linear/train.js"
import { type Reader, readPassage } from "../../src/domain/classifier/text/passage.js"
import { clausesOf } from "../../src/domain/router/model/clauses.js"
import { clauseBags } from "../../src/domain/router/model/features.js"
import { type Edit, editOf, edits } from "../../src/domain/router/model/secondAsk.js"
import type { CorpusRow } from "../../src/domain/router/model/TrainingRow.js"

/** A prompt, and the most that it asks to have edited. */
export interface Ask {
  readonly prompt: string
  readonly edit: Edit
}

interface Split {
  readonly label: number
  readonly clauses: ReadonlyArray<ReadonlyArray<Bag>>
}

const recipe: Recipe = {
  classes: edits.length,
  keys: 30_000,
  epochs: 6,
  rate: 0.17,
  dropout: 0.4,
  margin: 0,
  bayes: 0.06,
}

/** One written ask counts for this many rows of the corpus, which has few so short. */
const askWeight = 8

/**
 * Trains the model of single clauses from labels of whole prompts. No clause of a prompt that edits nothing asks for an
 * edit. In any other prompt at least one does: a first model, trained on the short prompts, says which.
 */
export const trainClauses = (corpus: ReadonlyArray<CorpusRow>, asks: ReadonlyArray<Ask>, reader: Reader): Linear => {
  const plain = corpus.filter(
    ({ continues, route, alsoOk }) => !continues && alsoOk.every((other) => editOf(other) === editOf(route)),
  )
  const rows = [
    ...plain.map(({ prompt, route }): Ask => ({ prompt, edit: editOf(route) })),
    ...Array.from({ length: askWeight }, () => asks).flat(),
  ]
  const prompts = rows.map(
    ({ prompt, edit }): Split => ({
      label: edits.indexOf(edit),
      clauses: clausesOf(readPassage(prompt, reader), reader.lexicon).map(clauseBags),
    }),
  )
  const first = train(
    prompts.flatMap(({ label, clauses }) =>
      label === 0 || clauses.length === 1 ? clauses.map((bags) => ({ bags, label })) : [],
    ),
    recipe,
  )
  const examples = prompts.flatMap(({ label, clauses }) => {
    const asking = label === 0 ? -1 : indexOfMax(clauses.map((bags) => softmax(score(first, bags))[label] ?? 0))
    return clauses.flatMap((bags, at) => {
      if (at === asking || label === 0) return [{ bags, label }]
      // The other clauses of a prompt about documents ask for no code, and those of a prompt about code may.
      return edits[label] === "documents" ? [{ bags, label: 0, alsoRight: [label] }] : []
    })
  })
  return train(examples, recipe)
}
