import { assert, describe, expect, it } from "@effect/vitest"
import * as FastCheck from "effect/FastCheck"
import { keyOf } from "../../../src/domain/base/hash.js"
import { foldsOf } from "../../../src/domain/classifier/linear/folds.js"
import { bag, indexOfMax, score, softmax } from "../../../src/domain/classifier/linear/Linear.js"
import { fitTemperature } from "../../../src/domain/classifier/linear/temperature.js"
import { train } from "../../../src/domain/classifier/linear/train.js"
import { rowOf } from "../../../src/domain/classifier/text/KeyIndex.js"

const recipe = { classes: 3, keys: 100, epochs: 60, rate: 1, dropout: 0, margin: 0, bayes: 0 }
const bagsOf = (text: string) => [
  bag(
    text.split(" ").map((word) => keyOf(word)),
    1,
  ),
]
const times = <A>(count: number, item: A) => Array.from({ length: count }, () => item)

describe("the trainer", () => {
  const examples = ["the red one", "the green one", "the blue one"].map((text, label) => ({
    bags: bagsOf(text),
    label,
  }))

  it("learns the words that tell classes apart, the same way each time", () => {
    const model = train(examples, recipe)
    expect(["red", "a green thing", "blue"].map((text) => indexOfMax(score(model, bagsOf(text))))).toEqual([0, 1, 2])
    expect(train(examples, recipe)).toEqual(model)
  })

  it("reaches the labels' own frequencies, as maximum likelihood must", () => {
    const mixed = [6, 3, 1].flatMap((count, label) => times(count * 10, { bags: bagsOf("same"), label }))
    const chances = softmax(score(train(mixed, recipe), bagsOf("same")))
    for (const [label, share] of [0.6, 0.3, 0.1].entries()) expect(chances[label]).toBeCloseTo(share, 1)
  })

  it("gives a class that would also do the second place", () => {
    const model = train(times(20, { bags: bagsOf("same"), label: 0, alsoRight: [2] }), recipe)
    expect(softmax(score(model, bagsOf("same")))[2]).toBeCloseTo(0.25, 1)
  })

  it("learns nothing where the prior is right already", () => {
    const model = train([{ bags: bagsOf("red"), label: 0, prior: [20, 0, 0] }], recipe)
    expect(score(model, bagsOf("red"))).toEqual([0, 0, 0])
  })

  it("keeps the most frequent keys where not all fit", () => {
    const { index } = train(examples, { ...recipe, keys: 3 })
    expect(["the", "one", "red"].map((word) => rowOf(index, keyOf(word)) >= 0)).toEqual([true, true, false])
  })
})

it("finds the temperature that undoes a model's overconfidence", () => {
  const logits = [3 * Math.log(4), 0]
  expect(fitTemperature([...times(800, { logits, label: 0 }), ...times(200, { logits, label: 1 })])).toBeCloseTo(3, 0.7)
})

it.prop(
  "folds hide every item once, and never split a group",
  [FastCheck.array(FastCheck.record({ group: FastCheck.constantFrom("a", "b", "c", "d", "__proto__") }))],
  ([items]) => {
    const folds = foldsOf(items, ({ group }) => group, 3)
    const splittable = new Set(items.map(({ group }) => group)).size > 1
    assert.sameMembers(
      folds.flatMap(({ unseen }) => unseen),
      splittable ? items : [],
    )
    for (const { seen, unseen } of folds) {
      assert.lengthOf(seen, items.length - unseen.length)
      assert.isFalse(seen.some(({ group }) => unseen.some((item) => item.group === group)))
    }
  },
)
