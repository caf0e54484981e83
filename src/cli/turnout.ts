import { group } from "./define.js"
import { cancel, check, doctor, forget, install, learn, route, stats, status, uninstall } from "./router/command.js"
import { classify, study } from "./study/command.js"
import { data } from "./study/data/command.js"

export const turnout = group({
  name: "turnout",
  summary: "Route prompts to pipelines, and study classifiers.",
  examples: ['turnout route "add a retry to the upload"'],
  subcommands: [route, install, uninstall, check, status, cancel, stats, doctor, learn, forget, study, data, classify],
})
