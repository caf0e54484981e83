/** The previous turn as the hook keeps it: without our markers, and no longer than a classifier reads. */

import { ends, tail } from "../../base/text/clip.js"
import type { Turn } from "../../tables/Turn.js"
import { withoutTags } from "../routing/tag.js"
import { withoutReports } from "./ReportLine.js"

const longestMessage = 2000

/** The last reply stays until the next one, so a prompt that is interrupted and sent again is read in the same light. */
export const turnOpenedBy = (turn: Turn | undefined, prompt: string): Turn => ({
  user_message: withoutTags(ends(prompt, longestMessage)),
  assistant_message: turn?.assistant_message ?? "",
})

/** The reply's last lines say what is on offer, so those are kept. A reply of reports alone changes nothing. */
export const turnClosedBy = (turn: Turn | undefined, reply: string): Turn => ({
  user_message: turn?.user_message ?? "",
  assistant_message: withoutReports(tail(reply, longestMessage)) || (turn?.assistant_message ?? ""),
})
