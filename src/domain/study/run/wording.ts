import type { Localised } from "../../base/text/Language.js"
import type { CallError, CallFault } from "../../classifier/remote/CallError.js"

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
  "not-cached": "缓存中没有这次调用的答案",
  "cache-failed": "无法读写缓存",
}

/** Why a call failed, for a report. Chinese keeps the message too: it has the status, address or setting to look up. */
export const failureText = ({ fault, message }: CallError): Localised => ({
  en: message,
  zh: `${zh[fault]}（${message}）`,
})
