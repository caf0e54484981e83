import type { Gates } from "../../record/Setup.js"
import type { Advice } from "../../verdict/Advice.js"
import type { Verdict } from "../../verdict/Conclusion.js"
import type { Bound, GateName } from "../../verdict/Gate.js"

const bounds: Record<Bound, string> = { "at-most": "at most", "at-least": "at least", below: "below" }

const offSettings = (gates: ReadonlyArray<GateName>): string => gates.map((name) => `gates.${name}: off`).join(" and ")

/** The words of the verdict and its reasons. */
export const enVerdict = {
  verdict: {
    pass: "pass",
    fail: "fail",
    "insufficient-data": "insufficient-data",
    blocked: "blocked",
  } satisfies Record<Verdict, string>,
  headline: (hasIncumbent: boolean): Record<Advice["step"], string> => ({
    switch: hasIncumbent ? "The candidate may replace the incumbent" : "The candidate is ready to use",
    confirm: "The candidate passes, but the evidence is thin",
    "hold-back": hasIncumbent
      ? "The candidate is not ready to replace the incumbent"
      : "The candidate is not ready to answer alone",
    "get-data": "This data can't decide yet",
    unblock: "No verdict: a figure is missing",
  }),
  advice: {
    step: (hasIncumbent: boolean): Record<Advice["step"], string> => ({
      switch: "The gates allow a full switch.",
      confirm: "Confirm the pass before you give the candidate every turn.",
      "hold-back": hasIncumbent ? "Don't switch every turn to the candidate." : "Don't give the candidate every turn.",
      "get-data": "First get the data that the verdict asks for. Until then these figures are provisional.",
      unblock: "First clear what blocks the verdict. Until then these figures are provisional.",
    }),
    wouldPass: (arm: string): string =>
      `${arm} would pass. To gate it, list it last under variants, without V2-chained.`,
    moreCases: (cases: string): string =>
      `Label more cases, ${cases} in all at the very least: more turns of the same ones won't help.`,
    moreRows: (rows: string): string => `To be sure, label about ${rows} rows in all.`,
    cascade: (cutoff: string, coverage: string): string =>
      `It can answer from a confidence of ${cutoff}, which is ${coverage} of turns, and leave the rest to the incumbent.`,
    together: (accuracy: string, alone: string): string =>
      `Together they get ${accuracy} right, against ${alone} for the incumbent alone.`,
    price: (cost: string, alone: string): string => `1,000 turns would cost ${cost}, against ${alone}.`,
    acceptsAll: (cutoff: string, limit: string): string =>
      `Under ${limit} of all its answers are wrong, so its safe cut-off, ${cutoff}, holds none back.`,
    mendGate: (gates: ReadonlyArray<GateName>): string =>
      `Mend what the missed gate shows or, if you don't need it, set ${offSettings(gates)}.`,
    noGain: "The incumbent gets fewer of those right than the candidate does.",
    cascadeIsWorse: "Sharing the turns with the incumbent would cost too much accuracy.",
    cascadeLoses: (labels: string): string => `Even sharing the turns with the incumbent would lose ${labels}.`,
    aboveCutoff: (cutoff: string, coverage: string, limit: string): string =>
      `You can accept its answers from a confidence of ${cutoff}: that is ${coverage} of turns, with under ${limit} wrong. Have someone check the rest.`,
    noCutoff: (limit: string): string =>
      `It has no safe cut-off: at no confidence do these rows show that under ${limit} of its answers are wrong.`,
  },
  settled: "settled",
  unsettled: "not settled",
  gate: {
    name: {
      high_confidence_error: "High-confidence error",
      low_confidence_recall: "Low-confidence recall",
      accuracy_margin: "Accuracy against the incumbent",
      label_loss: "Recall of the hardest-hit label",
      focus: "Confident errors of V2 against V0",
    } satisfies Record<GateName, string>,
    asks: {
      high_confidence_error: "How often is it sure, and wrong?",
      low_confidence_recall: "How many of its errors does it flag as unsure?",
      accuracy_margin: "Is it about as accurate as what runs today?",
      label_loss: "Does it lose a label that works today?",
      focus: "Does the previous turn cut its confident errors?",
    } satisfies Record<GateName, string>,
    inStratum: (name: string, stratum: string): string => `${name} in ${stratum}`,
    limit: (bound: Bound, limit: string): string => `${bounds[bound]} ${limit}`,
    against: (own: string, base: string): string => `${own} vs ${base}`,
    holds: "holds",
    missed: "missed",
    notClearly: (result: string): string => `${result}, not clearly`,
    noFigure: "no figure",
    held: (name: string, figure: string, limit: string): string => `${name}: ${figure}, which is ${limit}.`,
    miss: (name: string, figure: string, limit: string): string => `${name}: ${figure}, but it must be ${limit}.`,
    label: {
      lost: (label: string, own: string, base: string, limit: string): string =>
        `The label ${label} is lost: the candidate gets ${own} right and the incumbent ${base}, a fall of over ${limit}.`,
      mayBeLost: (label: string, own: string, base: string, limit: string): string =>
        `The label ${label} falls by over ${limit}, from ${base} right to ${own}, but that may be chance.`,
      others: (labels: string): string => `The same goes for ${labels}.`,
      tooRare: (rows: string): string => `No label has the ${rows} scored rows that it takes to show a loss.`,
    },
    wouldHoldAt: (low: number, flagged: string): string =>
      `On these rows that gate would hold with confidence.low at ${low}, which flags ${flagged} of turns as unsure.`,
    missingConfidence: (rows: string, wrong: string): string =>
      `Answers with no readable confidence: ${rows}. The wrong ones, ${wrong}, count as confident errors.`,
    allHold: "It meets every condition.",
    rules: ({ denominator, wrong }: Gates, high: number, low: number): string =>
      `High confidence is ${high} or more, and low is under ${low}. The error is a share of ${denominator} rows (denominator: ${denominator}), and a row is judged by ${wrong === "any" ? "all its answers" : "its first question"} (wrong: ${wrong}).`,
    bothErrors: (ofConfident: string, ofAll: string): string =>
      `Confident errors are ${ofConfident} of confident rows and ${ofAll} of all rows.`,
  },
  previousTurn: {
    showing: "Showing the previous turn (V1 against V0)",
    carrying: "Carrying the previous decision (V2 against V1)",
    telling: "Telling it its previous decision (V2 against V1)",
    both: "The previous turn with its decision (V2 against V0)",
    better: (step: string): string => `${step} helps`,
    worse: (step: string): string => `${step} hurts`,
    unclear: (step: string): string => `${step} makes no clear difference`,
    detail: (fixed: string, broken: string, change: string): string =>
      `it fixes ${fixed} of the rows and breaks ${broken}. Accuracy moves by ${change}.`,
  },
  obstacle: {
    stopped: (reason: string): string => `The run stopped early: ${reason}`,
    unanswered: (arms: string, failed: string, waiting: string, reason: string | null): string =>
      `Calls without an answer in ${arms}: ${failed} failed, ${waiting} waiting${reason ? ` (such as: ${reason})` : ""}. The next run asks only for those.`,
    otherModel: (arm: string, pinned: string, answered: string): string =>
      `${arm} is pinned to ${pinned}, but ${answered} answered. If a gateway renames the model, set expect_model.`,
    noGatedArm: "Every variant of the candidate is shown gold, so none can be gated.",
    unusable: (arm: string, rows: string): string =>
      `${arm}: ${rows} of the logged answers are blank or no label. Mend them, or set on_refusal: count-wrong.`,
    noGates: "Every gate is off, so nothing decides. Give at least one a limit.",
    noIncumbent: (onOtherVariants: boolean): string =>
      `There is no incumbent${onOtherVariants ? " on the turn alone (V0)" : ""} to compare with.`,
    noConfidence:
      "The candidate gave no confidence. If it has one under another name, add answers: { confidence: NAME } to it.",
    turnOff: (gates: ReadonlyArray<GateName>): string =>
      `To decide without it, set ${offSettings(gates)} in the study file.`,
    noFigure: (name: string, why: string): string => `${name} has no figure: ${why}.`,
    why: {
      high_confidence_error: "no scored row has a high confidence",
      low_confidence_recall:
        "no scored row is wrong. More rows, or harder ones, would show whether it flags its errors",
      accuracy_margin: "no row is scored for both the candidate and the incumbent",
      label_loss: "no row is scored for both the candidate and the incumbent",
      focus: "V2 or V0 has no scored row there to divide by",
    } satisfies Record<GateName, string>,
    unjudged: (arm: string, question: string): string =>
      `With wrong: any, the gates count ${question} too, but ${arm} never answers it on a scored row.`,
    fewRows: (rows: string, needed: string, withPrevious: boolean): string =>
      `Scored rows${withPrevious ? " with a previous turn" : ""}: ${rows}, where a verdict needs ${needed}.`,
    anchorGap: (where: string, data: string, anchor: string): string =>
      `In ${where}, the candidate's accuracy on the turn alone is ${data} on the data and ${anchor} on the anchor, over 10 points apart.`,
    modelGold: (rows: string): string =>
      `A model made the gold of ${rows} of the rows. A verdict needs people's labels.`,
    fewConfident: (rows: string, needed: string): string => `Confident rows: ${rows}, where a pass needs ${needed}.`,
    gapsInLog: (rows: string): string =>
      `The candidate would fail if the incumbent was right where its log can't be used. Fill in those rows: ${rows}.`,
  },
  doubt: {
    repeat: (repeat: number, verdict: string): string => `Repeat ${repeat} would give another verdict: ${verdict}.`,
    fewCases: (cases: string, needed: string): string =>
      `Cases with a scored row: ${cases}. Turns of one case go wrong together, so nothing is settled under ${needed} cases.`,
    open: (gates: string): string =>
      `Too close to call: ${gates.replace(/\b[A-Z](?=[a-z])/g, (first) => first.toLowerCase())}.`,
    rows: (rows: string, now: string): string =>
      `About ${rows} scored rows would settle that, if the new ones are of new cases; there are ${now}.`,
    noRows: "A figure is too near its limit to say how many rows would settle it.",
  },
}
