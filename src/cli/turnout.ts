import * as Command from "@effect/cli/Command"
import { data } from "./data/command.js"
import { doctor } from "./doctor/command.js"
import { describe, listing } from "./help.js"
import { install, uninstall } from "./install/command.js"
import { forget, learn } from "./learn/command.js"
import { route } from "./route/command.js"
import { stats } from "./stats/command.js"
import { cancel, status } from "./status/command.js"
import { study } from "./study/command.js"

const subcommands = [route, install, uninstall, status, cancel, stats, doctor, learn, forget, study, data] as const

export const turnout = listing(
  Command.make("turnout").pipe(
    describe("Route prompts to pipelines, and study classifiers.", 'turnout route "add a retry to the upload"'),
    Command.withSubcommands(subcommands),
  ),
  subcommands,
)
