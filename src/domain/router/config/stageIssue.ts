/** Checks the stage names in a config against each other, which its schema can't. */
import type { Issue } from "../../base/schema/firstIssue.js"
import { head } from "../../base/text/clip.js"
import { didYouMean } from "../../base/text/nearest.js"
import { type Process, stagesOf, teamBrief } from "../pipeline/Process.js"
import { isBuiltIn } from "../pipeline/Stage.js"
import { pipelineIds, stages } from "../routing/Pipeline.js"

/** The three words that are left out mean something else in a report line. */
const canBeOwn = (name: string): boolean =>
  /^(?!(?:CHECK|ROUTE|WAIT)$)[A-Z][A-Z\d]*(?:[_-][A-Z\d]+)*$/.test(name) && name.length <= 24

const unknownStage = (path: Issue["path"], name: string, advice: string): Issue => ({
  path,
  problem: `unknown stage "${head(name, 24)}"${didYouMean(name, stages)}; expected one of ${stages.join(", ")}. ${
    canBeOwn(name) ? advice : "A stage of your own has up to 24 upper-case letters, and is not CHECK, ROUTE or WAIT"
  }`,
})

/** The first stage name that is a slip: one with no brief, a brief with no stage, or an approval with no stage. */
export const stageIssue = (config: Process): Issue | undefined => {
  const listed = pipelineIds.flatMap((id) => config.pipelines?.[id]?.stages ?? [])
  const briefIssues = (path: Issue["path"], briefs: Process["briefs"] = {}): ReadonlyArray<Issue> =>
    Object.keys(briefs)
      .filter(
        (name) => !isBuiltIn(name) && !(canBeOwn(name) && (listed.includes(name) || didYouMean(name, stages) === "")),
      )
      .map((name) =>
        unknownStage([...path, "briefs", name], name, "A stage of your own belongs in a pipeline's stages"),
      )

  const pipelineIssues = pipelineIds.flatMap((id): ReadonlyArray<Issue> => {
    const { briefs, stages: names = [], approve = [] } = config.pipelines?.[id] ?? {}
    const all = stagesOf([config], id)
    return [
      ...briefIssues(["pipelines", id], briefs),
      ...names.flatMap((name, index) =>
        isBuiltIn(name) || (canBeOwn(name) && teamBrief([config], id, name) !== undefined)
          ? []
          : unknownStage(["pipelines", id, "stages", index], name, "A stage of your own needs a brief"),
      ),
      ...approve.flatMap((name, index) =>
        all.includes(name)
          ? []
          : {
              path: ["pipelines", id, "approve", index],
              problem: `${id} has no stage "${head(name, 24)}"${didYouMean(name, all)}; expected one of ${all.join(", ")}`,
            },
      ),
    ]
  })
  return [...briefIssues([], config.briefs), ...pipelineIssues][0]
}
