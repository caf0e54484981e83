/** What a run says to users, in both languages. */

import type { Localised } from "../../base/text/Language.js"
import type { CallError, CallFault } from "../../classifier/remote/CallError.js"
import { roles } from "../report/words/zh.js"
import type { Role } from "../Variant.js"

const zh: Record<CallFault, string> = {
  unauthorized: "密钥无效、没有权限或额度不足",
  "not-found": "找不到接口或模型，请检查地址和模型名",
  invalid: "服务端认为请求无效，请检查模型名和请求字段",
  refused: "服务端拒绝处理这条内容",
  unreachable: "连不上服务端",
  unavailable: "服务端限流、出错或连接中断",
  timeout: "等待回复超时",
  malformed: "回复不符合接口约定",
  "cut-off": "回复在 token 上限处被截断，请调高上限",
  unusable: "没有可用的判定",
  broken: "命令无法启动、没有回应，或输出了多余的内容",
  "not-cached": "缓存中没有这次调用的答案",
  "cache-failed": "无法读写缓存",
}

/** Why a call failed, for a report. Chinese keeps the message too: it has the status, address or setting to look up. */
export const failureText = ({ fault, message }: CallError): Localised => ({
  en: message,
  zh: `${zh[fault]}（${message}）`,
})

export const waitsForPreviousTurn: Localised = { en: "the turn before it has no answer yet", zh: "上一轮还没有答案" }
export const interrupted: Localised = { en: "it was interrupted", zh: "被手动中断" }
export const crashed: Localised = { en: "a fault in turnout", zh: "turnout 自身出错" }

export const stoppedAt = (role: Role, { en, zh }: Localised): Localised => ({
  en: `${role}: ${en}`,
  zh: `${roles[role]}：${zh}`,
})

export const atTurn = ({ en, zh }: Localised, turnId: string): Localised => ({
  en: `${en} (at turn ${turnId})`,
  zh: `${zh}，停在 ${turnId}`,
})

export const failedInARow = (count: number, last: CallError): Localised => {
  const { en, zh } = failureText(last)
  const limited = last.status === 429
  return {
    en: `${count} calls in a row failed, the last with: ${en}${limited ? "; set limits.requests_per_minute to what the account allows" : ""}`,
    zh: `连续 ${count} 次调用失败，最后一次：${zh}${limited ? "；请把 limits.requests_per_minute 调到账户允许的值" : ""}`,
  }
}

export const anotherModelAnswered = (model: string | null, pinned: string | null): Localised => ({
  en: `${model} answered in place of ${pinned}; where a gateway renames the model, give that name as expect_model`,
  zh: `作答的是 ${model}，而不是 ${pinned}；若是网关改了模型名，请把它填入 expect_model`,
})

export const modelIsAlias = (model: string): Localised => ({
  en: `${model} is an alias, which may stand for another version tomorrow. Name a version to pin the model.`,
  zh: `${model} 是别名，日后可能指向别的版本。请写明版本号以固定模型。`,
})

export const promptLacksLabels = (role: Role, question: string, labels: string): Localised => ({
  en: `The ${role}'s prompt never names these labels of ${question}: ${labels}. The criteria may have drifted from it.`,
  zh: `${role} 的提示词没有提到 ${question} 的这些标签：${labels}。两者的语义可能已经不一致。`,
})

export const bodyLacksPreviousTurn = (role: Role): Localised => ({
  en: `The ${role}'s body has no {{previous_turn}}, so its service never sees the previous turn, in any variant.`,
  zh: `${role} 的 body 里没有 {{previous_turn}}，其服务在任何变体下都看不到上一轮。`,
})

export const promptLacksContinuation = (role: Role): Localised => ({
  en: `The ${role}'s prompt doesn't ask continues_previous_turn, so its V2 arms carry nothing.`,
  zh: `${role} 的提示词没有问 continues_previous_turn，其 V2 不会沿用上一轮。`,
})
