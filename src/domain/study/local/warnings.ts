/** What the report says of the `local` backend's training rows. Each gives no sentence where there is nothing to say. */

import type { Localised } from "../../base/text/Language.js"
import { type Label, labelsOf } from "../../classifier/Question.js"
import type { Study } from "../file/Study.js"
import type { LabelSet } from "./LocalModel.js"

export const missingLabels = ({ questions }: Study, labelSets: ReadonlyArray<LabelSet>): ReadonlyArray<Localised> =>
  Object.entries(questions).flatMap(([name, question]) => {
    const found = labelSets.find((set) => set.name === name)?.labels ?? []
    const missing = labelsOf(question).filter((label) => !found.includes(label))
    if (missing.length === 0) return []
    return {
      en: `no training row has ${name} = ${missing.join(", ")}, so the local model never answers so`,
      zh: `训练数据中没有 ${name} = ${missing.join("、")}，因此本地模型不会给出这个答案`,
    }
  })

export const sharedRows = (count: number): ReadonlyArray<Localised> => {
  if (count === 0) return []
  const en = `the local model was not trained on ${count} of the training rows, since it is tried on the same rows`
  return [{ en, zh: `训练数据中有 ${count} 条也是测试样本，本地模型没有用它们训练` }]
}

const shownLabels = 10

/** `golds` are those of the rows whose fold has no training row with their label. */
export const loneLabels = ({ gated }: Study, golds: ReadonlyArray<Label>): ReadonlyArray<Localised> => {
  if (golds.length === 0) return []
  const labels = [...new Set(golds)]
  const shown = labels.length > shownLabels ? [...labels.slice(0, shownLabels), "…"] : labels
  return [
    {
      en: `too few different cases and texts have ${gated.name} = ${shown.join(", ")}: cross-validation has nothing to learn from for ${golds.length} of their rows`,
      zh: `${gated.name} = ${shown.join("、")} 的不同会话和文本太少：其中 ${golds.length} 条在交叉验证时没有可学的样本`,
    },
  ]
}
