import type { Localised } from "../../../domain/base/text/Language.js"
import type { Reply } from "../../../domain/classifier/remote/Reply.js"
import type { RemoteSpec } from "../../../domain/study/file/BackendSpec.js"
import type { Study } from "../../../domain/study/file/Study.js"
import { continuesQuestion } from "../../../domain/study/file/Study.js"
import type { Price } from "../../../domain/study/record/Setup.js"
import type { Side } from "../../../domain/study/run/Plan.js"
import { carries } from "../../../domain/study/run/variants.js"
import type { Backend } from "../Backend.js"

/** A version and not an alias, so that a study means the same next month. */
const defaultJevModel = "jev-1.13.0"
const jevPrice: Price = { input: 0.042, output: 0 }

export const modelOf = (spec: RemoteSpec): string => spec.model ?? defaultJevModel

/** A chat model answers under a dated name of its own, so only `expect_model` pins one. */
const pinOf = (spec: RemoteSpec): string | null =>
  spec.expect_model ?? (spec.backend === "jev" && !/(latest|preview)$/.test(modelOf(spec)) ? modelOf(spec) : null)

const priceOf = ({ backend, price }: RemoteSpec): Price | null => {
  if (price) return { input: price.input, output: price.output ?? 0 }
  return backend === "jev" ? jevPrice : null
}

/** Whether a reply is from another model than the pinned one. */
export const isFromAnother = (
  { pinned_model }: Pick<Backend, "pinned_model">,
  { model }: Pick<Reply, "model">,
): boolean => pinned_model !== null && model !== null && model !== pinned_model

/** Whether a text holds a label as a word of its own, and not only inside a longer label. */
const names = (text: string, label: string): boolean =>
  new RegExp(`(?<!\\w)${label.replace(/[^\w\s]/g, "\\$&")}(?!\\w)`, "i").test(text)

function* promptWarnings({ questions }: Study, { role, variants }: Side, prompt: string): Iterable<Localised> {
  for (const [name, question] of Object.entries(questions)) {
    const labels = question.type === "choice" ? Object.keys(question.criteria) : []
    const unnamed = labels.filter((label) => !names(prompt, label)).join(", ")
    if (unnamed === "") continue
    yield {
      en: `The ${role}'s prompt never names these labels of ${name}: ${unnamed}. The criteria may have drifted from it.`,
      zh: `${role} 的提示词没有提到 ${name} 的这些标签：${unnamed}。两者的语义可能已经不一致。`,
    }
  }
  if (variants.some(carries) && !prompt.includes(continuesQuestion)) {
    yield {
      en: `The ${role}'s prompt doesn't ask continues_previous_turn, so its V2 arms carry nothing.`,
      zh: `${role} 的提示词没有问 continues_previous_turn，其 V2 不会沿用上一轮。`,
    }
  }
}

/** All that is known of a remote backend before it is called. */
export const describeRemote = (
  study: Study,
  side: Side,
  spec: RemoteSpec,
  prompt: string | undefined,
): Omit<Backend, "makesCalls" | "answer"> => {
  const model = modelOf(spec)
  const unpinned = {
    en: `${model} is an alias, which may stand for another version tomorrow. Name a version to pin the model.`,
    zh: `${model} 是别名，日后可能指向别的版本。请写明版本号以固定模型。`,
  }
  return {
    model,
    pinned_model: pinOf(spec),
    price: priceOf(spec),
    warnings: [
      ...(spec.backend === "jev" && pinOf(spec) === null ? [unpinned] : []),
      ...(prompt === undefined ? [] : promptWarnings(study, side, prompt)),
    ],
  }
}
