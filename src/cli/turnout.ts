import * as Command from "@effect/cli/Command"
import { describe } from "./help.js"
import { forget, learn } from "./learn/command.js"
import { study } from "./study/command.js"

export const turnout = Command.make("turnout").pipe(
  describe("Route prompts to pipelines, and study classifiers.", 'turnout route "add a retry to the upload"'),
  Command.withSubcommands([learn, forget, study]),
)
