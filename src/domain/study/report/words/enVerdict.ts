import type { Gates } from "../../record/Setup.js"
import type { Verdict } from "../../verdict/Decision.js"
import type { Bound, Gate } from "../../verdict/Gate.js"

const bounds: Record<Bound, string> = { "at-most": "at most", "at-least": "at least", below: "below" }

/** The words of the verdict and its reasons. */
export const enVerdict = {
  verdict: {
    pass: "pass",
    fail: "fail",
    "insufficient-data": "insufficient-data",
    blocked: "blocked",
  } satisfies Record<Verdict, string>,
  headline: {
    pass: "The candidate may replace the incumbent",
    fail: "The candidate is not ready to replace the incumbent",
    "insufficient-data": "This data can't decide yet",
    blocked: "No verdict: a figure is missing",
  } satisfies Record<Verdict, string>,
  settled: "settled",
  unsettled: "not settled",
  gate: {
    name: {
      high_confidence_error: "High-confidence error",
      low_confidence_recall: "Low-confidence recall",
      accuracy_margin: "Accuracy against the incumbent",
      focus: "Confident errors of V2 against V0",
    } satisfies Record<Gate["name"], string>,
    asks: {
      high_confidence_error: "How often is it sure, and wrong?",
      low_confidence_recall: "How many of its errors does it flag as unsure?",
      accuracy_margin: "Is it about as accurate as what runs today?",
      focus: "Does the previous turn cut its confident errors?",
    } satisfies Record<Gate["name"], string>,
    inStratum: (name: string, stratum: string): string => `${name} in ${stratum}`,
    limit: (bound: Bound, limit: string): string => `${bounds[bound]} ${limit}`,
    against: (own: string, base: string): string => `${own} vs ${base}`,
    holds: "holds",
    missed: "missed",
    noFigure: "no figure",
    held: (name: string, figure: string, limit: string): string => `${name}: ${figure}, which is ${limit}.`,
    miss: (name: string, figure: string, limit: string): string => `${name}: ${figure}, but it must be ${limit}.`,
    allHold: "It meets every condition.",
    rules: ({ denominator, wrong }: Gates, high: number, low: number): string =>
      `High confidence is ${high} or more, and low is under ${low}. The error is a share of ${denominator} rows (denominator: ${denominator}), and a row is wrong when ${wrong === "any" ? "any answer" : "the first question's answer"} is (wrong: ${wrong}).`,
    bothErrors: (ofConfident: string, ofAll: string): string =>
      `Confident errors are ${ofConfident} of confident rows and ${ofAll} of all rows.`,
  },
  previousTurn: {
    helps: "The previous turn helps",
    hurts: "The previous turn hurts",
    unclear: "The previous turn makes no clear difference",
    detail: (arm: string, change: string, range: string, fixed: string, broken: string): string =>
      `against V0, which sees the turn alone, ${arm} fixes ${fixed} of the rows and breaks ${broken}. Accuracy moves by ${change} (${range}).`,
  },
  obstacle: {
    stopped: (reason: string): string => `The run stopped early: ${reason}`,
    unanswered: (arms: string, failed: string, waiting: string, reason: string | null): string =>
      `Calls without an answer in ${arms}: ${failed} failed, ${waiting} waiting${reason ? ` (such as: ${reason})` : ""}. The next run asks only for those.`,
    otherModel: (arm: string, pinned: string, answered: string): string =>
      `${arm} is pinned to ${pinned}, but ${answered} answered. If a gateway renames the model, set expect_model.`,
    noGatedArm: "Every variant of the candidate is shown gold, so none can be gated.",
    noIncumbent: "There is no incumbent on V0 to compare accuracy with.",
    noFigure: (name: string, why: string): string => `${name} has no figure: ${why}.`,
    why: {
      high_confidence_error: "no scored row has a high confidence",
      low_confidence_recall: "no scored row is wrong, or the answers have no confidence",
      accuracy_margin: "no row is scored in both arms",
      focus: "V2 or V0 has no scored row there to divide by",
    } satisfies Record<Gate["name"], string>,
    unjudged: (arm: string, question: string): string =>
      `With wrong: any, the gates count ${question} too, but ${arm} never answers it on a scored row.`,
    fewRows: (rows: string, needed: string, withPrevious: boolean): string =>
      `Scored rows${withPrevious ? " with a previous turn" : ""}: ${rows}, where a verdict needs ${needed}.`,
    anchorGap: (where: string, data: string, anchor: string): string =>
      `In ${where}, V0's accuracy is ${data} on the data and ${anchor} on the anchor, over 10 points apart.`,
    modelGold: (rows: string): string =>
      `A model made the gold of ${rows} of the rows. A verdict needs people's labels.`,
  },
  doubt: {
    repeat: (repeat: number, verdict: string): string => `Repeat ${repeat} would give another verdict: ${verdict}.`,
    open: (gates: string): string =>
      `Too close to call: the 95% interval straddles the limit for ${gates.toLowerCase()}.`,
    rows: (rows: string, now: string): string => `About ${rows} scored rows would settle that; there are ${now}.`,
    noRows: "A figure is too near its limit, or from too few cases, to say how many rows would settle it.",
    clearMiss: (gates: string): string =>
      `The miss on ${gates.toLowerCase()} is clear, so more rows are unlikely to change the verdict.`,
  },
  anchorDrift: (accuracy: string, stated: string): string =>
    `The anchor's accuracy is ${accuracy}, more than 1 point from its stated ${stated}. The model or the questions may have changed.`,
}
