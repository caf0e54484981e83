/** No host says that the user approved a plan, so it is told from how they leave plan mode. */
import type { Session } from "./Session.js"

type Plan = Session["plan"]

/** In Claude Code, an approval ends plan mode in the middle of a turn. */
export const planAtStop = (plan: Plan, planMode: boolean): Plan => {
  if (planMode) return "drafting"
  return plan === "drafting" ? "approved" : plan
}

/** What Codex types for the user who approves, and Claude Code where it also clears the context. */
const hostsApproval = /^implement the (?:following )?plan\b/i
const goAhead =
  /^(?:$|(?:yes|ok(?:ay)?|go|proceed|approved?|lgtm|looks good|do it|start|implement (?:it|this|that))\b|好|可以|同意|批准|[開开]始|[執执]行|照)/i

/** `words` is the prompt less its tag. An approval is good for the turn that it opens, and no later one. */
export const planAtPrompt = (plan: Plan, planMode: boolean, words: string): Plan => {
  if (planMode) return "drafting"
  return hostsApproval.test(words) || (plan === "drafting" && goAhead.test(words)) ? "approved" : "none"
}
