import type { Role, Variant } from "../../Variant.js"
import type { Verdict } from "../../verdict/Decision.js"
import { enVerdict } from "./enVerdict.js"

const roles: Record<Role, string> = { candidate: "Candidate", incumbent: "Incumbent" }

const variants: Record<Variant, string> = {
  V0: "V0",
  V1: "V1",
  "V2-chained": "V2 chained (self-fed)",
  "V2-gold": "V2 gold (upper bound)",
  "V2-told": "V2 told (self-fed)",
}

/** Every word of a report. Numbers arrive already written out. */
export const en = {
  ...enVerdict,
  tag: "en",
  list: (items: ReadonlyArray<string>): string => items.join(", "),
  labelled: (label: string, text: string): string => `${label}: ${text}`,
  sentences: (all: ReadonlyArray<string>): string => all.join(" "),
  variants,
  armName: (role: Role, variant: Variant): string => `${roles[role]} ${variants[variant]}`,
  sees: {
    V0: "the turn alone",
    V1: "also the previous turn",
    "V2-chained": "also its own previous answer, which it may carry over",
    "V2-gold": "also the previous turn's gold; never gated",
    "V2-told": "also its own previous answer, with no carrying",
  } satisfies Record<Variant, string>,
  heading: {
    study: "Classifier study",
    verdict: "Verdict",
    warning: "Warning",
    gates: "Gates",
    next: "What to do next",
    sideBySide: "Side by side",
    figures: "Figures",
    comparisons: "Arms in pairs",
    by_previous_turn: "With and without a previous turn",
    by_stratum: "By stratum",
    by_gold_source: "By source of gold",
    watch: "Watched errors",
    theta: "θ curve",
    calibration: "Calibration",
    confusion: "Confusion matrix",
    errors: "Classes of error",
    latency: "Latency",
    anchor: "Anchor",
    record: "Record of the run",
    deviations: "Deviations",
  },
  column: {
    gate: "Gate",
    figure: "Figure",
    limit: "Limit",
    interval: "95% interval",
    result: "Result",
    arm: "Arm",
    base: "Against",
    group: "Group",
    n: "Scored rows",
    accuracy: "Accuracy",
    high_confidence_error: "High-confidence error",
    high_confidence_error_of_all: "High-confidence error, of all rows",
    low_confidence_coverage: "Low-confidence coverage",
    low_confidence_recall: "Low-confidence recall",
    self_consistency: "Self-consistency",
    ece: "ECE",
    median: "Median time",
    p95: "P95 time",
    meanTokens: "Input tokens a call",
    costPerThousand: "Cost of 1,000 turns",
    cutoff: "Safe cut-off",
    coverage: "Turns accepted",
    error: "Error",
    errorOfAccepted: "Wrong, of turns accepted",
    errorOfAll: "Accepted and wrong, of all turns",
    basis: "From",
    cascade: "Cascade accuracy",
    fixed: "Fixed",
    broken: "Broken",
    difference: "Difference",
    confidentErrors: "Confident errors",
    corrected: "Corrected",
    lostConfidence: "Only lost confidence",
    added: "New",
    gold: "Gold",
    predicted: "Answer",
    count: "Rows",
    examples: "Examples",
    confidence: "Confidence",
    data: "Data",
    model: "Model that answered",
    sees: "Is shown",
    calls: "Answered calls",
    inputTokens: "Input tokens",
    outputTokens: "Output tokens",
    cost: "Cost",
    time: "Time in calls",
  },
  term: {
    with: "with a previous turn",
    without: "first turns",
    allRows: "all rows",
    refused: "(refused)",
    others: "all others",
    noCutoff: "none",
  },
  next: {
    cascade: (arm: string, cutoff: string, coverage: string): string =>
      `${arm} can answer from a confidence of ${cutoff}, which is ${coverage} of turns, and leave the rest to the incumbent.`,
    outcome: (accuracy: string, alone: string): string =>
      `Together they get ${accuracy} right, against ${alone} for the incumbent alone.`,
    alone: (arm: string, cutoff: string, coverage: string): string =>
      `${arm} keeps its error under the gate from a confidence of ${cutoff}, which is ${coverage} of turns.`,
    noGain: (together: string, own: string): string =>
      `Leaving the rest to the incumbent would lower its accuracy, from ${own} to ${together}.`,
    everything: (arm: string): string => `${arm} keeps its error under the gate on all turns, with none handed on.`,
    none: (arm: string, limit: string): string =>
      `${arm} has no safe cut-off: at no confidence do these rows show, with 95% certainty, that its error is under ${limit}.`,
    norOthers: "No other arm has one either.",
    fewest: (rows: string): string =>
      `Showing one takes at least ${rows} rows with no confident error, and more for each such error.`,
    price: (cost: string, alone: string): string => `1,000 turns would cost ${cost}, against ${alone}.`,
    first: {
      pass: "The gates allow a full switch.",
      fail: "Don't switch every turn to the candidate.",
      "insufficient-data": "First get the data that the verdict asks for. Until then these figures are provisional.",
      blocked: "First clear what blocks the verdict. Until then these figures are provisional.",
    } satisfies Record<Verdict, string>,
    method: (limit: string): string =>
      `The safe cut-off is the lowest confidence at which the error stays under ${limit} with 95% confidence, allowing for the many cut-offs tried.`,
    cascadeMethod: "In the cascade the incumbent takes the rest; cost and time are the cascade's.",
  },
  note: {
    figures: "From the first repeat, with 95% intervals in brackets. A dash means that there is no figure.",
    gates:
      "A dot is the figure, its line the 95% interval, and the green side is within the limit; pp is percentage points.",
    sideBySide:
      "Each arm is one classifier, with more or less of the previous turn in view. The verdict is about the one in bold.",
    comparisons: "On the same rows. The interval is from a seeded bootstrap over whole cases.",
    theta:
      "Accept only the answers whose confidence is θ or more: how many turns does that cover, and how many are wrong?",
    thetaCells: "Each cell is accepted / wrong.",
    calibration: (arm: string): string =>
      `How often ${arm} is right at each confidence. Below the diagonal, it is too sure.`,
    confusion: (arm: string): string =>
      `${arm}. Each row is a gold label, the right answer, and each column the answer given.`,
    topLabels: (shown: string, all: string): string =>
      `Of ${all} labels, these ${shown} are in the commonest errors. report.json has them all.`,
    errors: (arm: string): string => `${arm}. At most three turn_ids a class, with a sketch where a person wrote one.`,
    topErrors: (shown: string, all: string): string =>
      `The ${shown} commonest of ${all} classes. report.json has them all.`,
    noErrors: "No scored row is wrong.",
    latency: "In milliseconds. The dot is the median call, and the line ends at the 95th percentile.",
    anchor: (accuracy: string, stated: string): string => `Accuracy on the anchor: ${accuracy}. Stated: ${stated}.`,
    usage: "Over all repeats. A call that two arms share is counted in both.",
    recompute: "Every figure can be computed again, offline: turnout study report report.json --out DIR",
  },
  record: {
    rows: (total: string, gold: string, withPrevious: string, without: string): string =>
      `${total} rows, ${gold} with gold; ${withPrevious} with a previous turn and ${without} without`,
    strata: "Strata",
    gold: "Gold",
    client: "Client",
    refused: "Refused, and scored wrong",
    noDeviations: "None.",
  },
  deviation: {
    column: (arm: string): string => `${arm} is read from a logged column, not run afresh.`,
    noUpperBound: "The upper bound, V2 with the previous turn's gold, was not run.",
    noIncumbentV1: "The incumbent was not run on V1, so whether the previous turn helps any model is untested.",
    oneRepeat: "The candidate ran once, so it has no self-consistency.",
    modelAnchor: (rows: string): string =>
      `A model made the gold of ${rows} of the anchor's rows. No gate counts them.`,
    refusals: (rows: string): string => `Rows that the service refuses are scored as wrong: ${rows}.`,
  },
  written: (files: string, folder: string): string => `Wrote ${files} in ${folder}`,
}
