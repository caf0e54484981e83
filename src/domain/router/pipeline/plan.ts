/** No host says that the user approved a plan, so it is told from how they leave plan mode. */
import type { Session } from "./Session.js"

type Plan = Session["plan"]

/** In some hosts, an approval ends plan mode in the middle of a turn. */
export const planAtStop = (plan: Plan, planMode: boolean): Plan => {
  if (planMode) return "drafting"
  return plan === "drafting" ? "approved" : plan
}

/** What hosts type for the user who approves a plan, with or without clearing the context. */
const hostsApproval =
  /^(?:implement the (?:plan\.?$|following plan:)|read the approved plan at .* and implement it\.$)/i

const assent = [
  "yes|yep|sure|ok(?:ay)?|please|now|go(?: ahead| on| for it)?|proceed|approved?|lgtm|(?:looks|sounds) good|start",
  "(?:do|build|implement) (?:it|this|that|the plan)",
  "好的?|可以|行|同意|批准|[沒没][問问][題题]|[請请]|就|[開开]始|[執执]行|[實实][作現现]|做|[照按](?:著|[這这][個个]|[計计][畫劃划])+|[吧了啊]",
].join("|")
/** The first clause is assent and nothing else: "start a billing page" and "照片上傳" are new requests. */
const goAhead = new RegExp(`^(?:(?:${assent}) ?){0,6}(?:$|[,.!;\\n，。！；])`, "i")

/** `words` is the prompt less its tag. An approval is good for the turn that it opens, and no later one. */
export const planAtPrompt = (plan: Plan, planMode: boolean, words: string): Plan => {
  if (planMode) return "drafting"
  return hostsApproval.test(words) || (plan === "drafting" && goAhead.test(words)) ? "approved" : "none"
}
