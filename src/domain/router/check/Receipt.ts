import { digestOf } from "../../base/hash.js"

/** The last line of `turnout check`, which the agent copies into its reply. */

/** What one run of `turnout check` did. */
export interface CheckRun {
  readonly passed: boolean
  /** Such as `npm test`. */
  readonly command: string
  /** Whether arguments narrowed the run to some of the tests, or it left out a package whose code has changed. */
  readonly partial: boolean
}

export interface Receipt {
  readonly passed: boolean
  /** Eight hexadecimal digits, which tie the run to the code that it ran on. */
  readonly code: string
}

/** `tree` is the digest of the working tree. The code guards against a careless claim, not against forgery. */
export const receiptFor = ({ passed, command, partial }: CheckRun, tree: string): Receipt => ({
  passed,
  code: (digestOf(JSON.stringify([passed, partial, command, tree])) >>> 0).toString(16).padStart(8, "0"),
})

export const receiptLine = ({ passed, code }: Receipt): string => `[turnout: check ${passed ? "pass" : "fail"} ${code}]`

const receiptPattern =
  /turnout[\s*_`]{0,8}[:：][\s*_`]{0,8}check[\s*_`]{1,8}(pass|fail)[\s*_`]{1,8}([\da-f]{8})(?![\da-z])/gi

/** The receipts of a reply, in order. They may stand anywhere in it, since only the right code counts. */
export const receiptsIn = (reply: string): ReadonlyArray<Receipt> =>
  Array.from(reply.matchAll(receiptPattern), ([, verdict = "", code = ""]) => ({
    passed: verdict.toLowerCase() === "pass",
    code: code.toLowerCase(),
  }))

/** The one name of commands that run one after another. */
export const nameOfAll = (commands: ReadonlyArray<string>): string => commands.join(" && ")
