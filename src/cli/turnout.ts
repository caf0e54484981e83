import { group } from "./define.js"
import { check } from "./router/check/command.js"
import { doctor } from "./router/doctor/command.js"
import { install, uninstall } from "./router/install/command.js"
import { forget, learn } from "./router/learn/command.js"
import { route } from "./router/route/command.js"
import { stats } from "./router/stats/command.js"
import { cancel, status } from "./router/status/command.js"
import { classify, study } from "./study/command.js"
import { data } from "./study/data/command.js"

export const turnout = group({
  name: "turnout",
  summary: "Route prompts to pipelines, and study classifiers.",
  examples: ['turnout route "add a retry to the upload"'],
  subcommands: [route, install, uninstall, check, status, cancel, stats, doctor, learn, forget, study, data, classify],
})
