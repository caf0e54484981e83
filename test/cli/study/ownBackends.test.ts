import { existsSync, readFileSync } from "node:fs"
import { expect, it } from "vitest"
import { serve } from "../../support/serving.js"
import { studyIn, turns } from "../../support/study.js"

const small = { variants: ["V0"], repeats: 1 }

it("only a live run starts a command, and Ctrl-C ends it and keeps its answers", async () => {
  const study = studyIn("", turns(3, 1), { ...small, candidate: { backend: "command", run: ["sh", "predict.sh"] } })
  study.write(
    "predict.sh",
    "touch started; trap '' INT TERM; read -r row; echo answer; read -r row; echo $$ > pid; exec sleep 600",
  )
  await study.run(["--dry-run"])
  await study.run(["--offline"])
  expect(existsSync(study.path("started"))).toBe(false)

  const { child, exit } = study.startRun()
  await expect.poll(() => study.read("pid"), { timeout: 60_000 }).toMatch(/\d+\n/)
  child.kill("SIGINT")
  expect((await exit).code).toBe(130)
  expect(existsSync(`/proc/${study.read("pid").trim()}`)).toBe(false)
  expect((await study.run(["--dry-run"])).stdout).toContain("2 calls")
})

it("a service's secret reaches no file and no output", async () => {
  const { url, requests } = await serve(({ headers }) => ({ body: { intent: "answer", echo: headers } }))
  const candidate = { backend: "http", url, headers: { "X-Api-Key": `\${TOKEN}` }, body: { q: "{{user_message}}" } }
  const study = studyIn("", turns(3, 1), { ...small, candidate })
  const env = { TOKEN: "canary-token-123" }
  const runs = [await study.run(["--dry-run"], env), await study.run([], env)]
  expect(runs).toMatchObject([{ code: 0 }, { code: 0 }])
  expect(requests.map(({ headers }) => headers["x-api-key"])).toEqual(Array(3).fill(env.TOKEN))
  const written = [...study.files("out"), ...study.files(".turnout-cache")].map((file) => readFileSync(file, "utf8"))
  expect(JSON.stringify([runs, written])).not.toContain(env.TOKEN)
})
