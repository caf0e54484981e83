import * as Command from "@effect/cli/Command"
import { describe, listing } from "./help.js"
import { doctor } from "./router/doctor/command.js"
import { install, uninstall } from "./router/install/command.js"
import { forget, learn } from "./router/learn/command.js"
import { route } from "./router/route/command.js"
import { stats } from "./router/stats/command.js"
import { cancel, status } from "./router/status/command.js"
import { study } from "./study/command.js"
import { data } from "./study/data/command.js"

const subcommands = [route, install, uninstall, status, cancel, stats, doctor, learn, forget, study, data] as const

export const turnout = listing(
  Command.make("turnout").pipe(
    describe("Route prompts to pipelines, and study classifiers.", 'turnout route "add a retry to the upload"'),
    Command.withSubcommands(subcommands),
  ),
  subcommands,
)
