/** The subagents that `install` adds, by the stage that each serves. */
export const subagents = { REVIEW: "turnout-reviewer", TEST: "turnout-tester" } as const
