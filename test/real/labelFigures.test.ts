import { execFileSync } from "node:child_process"
import { join } from "node:path"
import { expect, it } from "vitest"
import { seeded } from "../../src/domain/base/statistics/random.js"
import { makeReport } from "../../src/domain/study/report/makeReport.js"
import { record, said, times } from "../support/records.js"
import { projectRoot } from "../support/sandbox.js"

const python = join(process.env.TURNOUT_TEST_TOOLS ?? join(projectRoot, ".cache/tools"), "bin/python")

const scikitLearn = `
import json, sys
from sklearn.metrics import classification_report
gold, answers = json.load(sys.stdin)
print(json.dumps(classification_report(gold, answers, output_dict=True, zero_division=0)))`

it("gives scikit-learn's figures for each label, also for one that is never gold or never answered", () => {
  const random = seeded(1)
  const label = () => `label_${Math.floor(random() ** 2 * 30)}`
  const gold = [...Array.from({ length: 1000 }, label), "never_answered", "label_0"]
  const answers = [...gold.slice(0, 1000).map((right) => (random() < 0.7 ? right : label())), "label_0", "never_gold"]
  const rows = gold.map((intent, index) => times(1, { V0: said(answers[index], 1) }, { gold: { intent } }))

  const { by_label, macro_f1 } = makeReport(record(rows)).arms["candidate/V0"]
  const input = JSON.stringify([gold, answers])
  const theirs = JSON.parse(execFileSync(python, ["-c", scikitLearn], { input, encoding: "utf8" }))

  const close = (value: number) => expect.closeTo(value, 12)
  const expected = [...new Set([...gold, ...answers])].map((name) => {
    const { precision, recall, "f1-score": f1, support } = theirs[name]
    return [name, { precision: close(precision), recall: close(recall), f1: close(f1), support }]
  })
  expect(by_label).toEqual(Object.fromEntries(expected))
  expect(macro_f1).toBeCloseTo(theirs["macro avg"]["f1-score"], 12)
})
