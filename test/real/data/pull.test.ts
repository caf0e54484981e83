import { readdirSync, statSync } from "node:fs"
import { afterAll, beforeAll, describe, expect, it } from "vitest"
import { labellingBox, studyYaml } from "../../support/labelling.js"
import { freePort, type Postgres, password, startPostgres } from "../../support/postgres.js"
import { cliPath, jsonLines } from "../../support/sandbox.js"

let server: Postgres
beforeAll(async () => {
  server = await startPostgres()
  await server.query(`CREATE TABLE turns AS
    SELECT n AS turn_id, (n + 1) / 2 AS case_id, 'said ' || n AS user_message, CASE WHEN n < 5 THEN 'a' ELSE 'b' END AS layer
    FROM generate_series(1, 6) n`)
})
afterAll(() => server.stop())

type Box = ReturnType<typeof labellingBox>
const pull = (box: Box, sql: string, flags: Array<string> = ["--study", "study.yaml"], url = server.url) => {
  box.write("query.sql", sql)
  return box.turnout(["data", "pull", "query.sql", ...flags], { env: { DATABASE_URL: url, TZ: "America/New_York" } })
}

it("keeps microseconds, long ids and JSON, in a file for its owner alone", async () => {
  const box = labellingBox([])
  const sql = `\ufeff-- one row\r\nSELECT 9007199254740993::int8 AS turn_id, 3::int8 AS n, 1.5 AS share, '中文 $1 ?' AS text,
    '2026-01-31 15:04:00.000123+00'::timestamptz AS created_at, '2026-01-31 15:04'::timestamp AS plain, '2026-01-31'::date AS day,
    '{"id": 9007199254740993}'::jsonb AS options, ARRAY['a'] AS list, true AS yes, NULL AS nothing; -- end`
  expect(await pull(box, sql, ["--out", "new/rows.jsonl"])).toMatchObject({ code: 0, stderr: "" })
  expect(box.rows("new/rows.jsonl")).toEqual([
    {
      turn_id: "9007199254740993",
      n: 3,
      share: 1.5,
      text: "中文 $1 ?",
      created_at: "2026-01-31T23:04:00.000123+08:00",
      plain: "2026-01-31T15:04:00",
      day: "2026-01-31",
      options: { id: "9007199254740993" },
      list: ["a"],
      yes: true,
      nothing: null,
    },
  ])
  expect(statSync(box.path("new/rows.jsonl")).mode & 0o777).toBe(0o600)
})

it.each(["Asia/Tokyo", "America/Los_Angeles"])(
  "keeps the items of arrays as it keeps single values, in %s",
  async (TZ) => {
    const box = labellingBox([])
    box.write(
      "query.sql",
      `SELECT 1 AS turn_id, '{{2026-01-31,NULL}}'::date[] AS days, '{"2026-03-08 02:30:00.000123"}'::timestamp[] AS plain,
      '{"2026-01-31 15:04+00"}'::timestamptz[] AS zoned, '{15:04}'::time[] AS times, '{"1 day"}'::interval[] AS spans,
      '{9007199254740993,3}'::int8[] AS ids, '{0.12345678901234567890}'::numeric[] AS exact,
      ARRAY['{"id": 9007199254740993}'::jsonb] AS objects`,
    )
    await box.turnout(["data", "pull", "query.sql", "--out", "rows.jsonl"], {
      env: { DATABASE_URL: server.url, TZ, PGTZ: "UTC" },
    })
    expect(box.rows("rows.jsonl")).toEqual([
      {
        turn_id: 1,
        days: [["2026-01-31", null]],
        plain: ["2026-03-08T02:30:00.000123"],
        zoned: ["2026-01-31T15:04:00+00:00"],
        times: ["15:04:00"],
        spans: ["1 day"],
        ids: ["9007199254740993", 3],
        exact: ["0.12345678901234567890"],
        objects: [{ id: "9007199254740993" }],
      },
    ])
  },
)

describe("earlier gold", () => {
  const old =
    "Turn ID,User Message,Intent,agrees,gold_source\n1,x,answer,yes,\n2,x,unclear,,model\n3,x,,,\n99,x,answer,,\n"

  it("is carried by turn_id and counted", async () => {
    const box = labellingBox(
      [{ turn_id: 6, intent: "new_event", gold_source: "human" }],
      `${studyYaml}strata: { column: layer }\n`,
    )
    box.write("old.csv", old)
    const { stdout, stderr } = await pull(box, "TABLE turns", ["--study", "study.yaml", "--labels", "old.csv"])
    expect(stdout).toBe(
      "Wrote 6 rows to turns.jsonl\n  previous turn: 3 with, 3 without\n  layer: 4 a, 2 b\n  gold: 2 carried, 1 new, 3 missing\n",
    )
    expect(stderr).toBe("turnout: the query did not return 1 labelled turn of old.csv\n")
    expect(box.labels()).toEqual(["answer true carried", "unclear  model", "", "", "", "new_event  human"])
  })

  it("is any column that the query lacks, where there is no study", async () => {
    const box = labellingBox([])
    box.write("old.csv", old)
    await pull(box, "TABLE turns", ["--out", "turns.jsonl", "--labels", "old.csv"])
    expect(box.rows()[0]).toMatchObject({ user_message: "said 1", Intent: "answer", gold_source: "carried" })
  })

  it("is missed aloud where its column has another name", async () => {
    const box = labellingBox([])
    box.write("old.csv", "turn_id,label\n1,answer\n")
    const { stderr } = await pull(box, "TABLE turns", ["--study", "study.yaml", "--labels", "old.csv"])
    expect(stderr).toContain("old.csv has no label in the column intent")
  })

  it("gives way to the query's own", async () => {
    const box = labellingBox([{ turn_id: 1, intent: "answer", agrees: true }])
    await pull(box, "SELECT 1 AS turn_id, 'unclear' AS intent, NULL AS agrees")
    expect([box.labels(), box.labels("turns.earlier-1.jsonl")]).toEqual([["unclear true"], ["answer true"]])
  })

  it("is set aside where the new rows would lose it", async () => {
    const labelled = [{ turn_id: 99, intent: "answer" }]
    const box = labellingBox(labelled)
    expect((await pull(box, "TABLE turns")).stderr).toContain("kept as turns.earlier-1.jsonl")
    expect(box.rows("turns.earlier-1.jsonl")).toEqual(labelled)
  })
})

it("warns of repeated ids, and where git would track the file", async () => {
  const box = labellingBox([])
  await box.exec("git", ["init", "-q"])
  expect((await pull(box, "TABLE turns UNION ALL TABLE turns")).stderr).toMatch(
    /repeated in 6 rows.*git would track turns.jsonl/s,
  )
  box.write(".gitignore", "*.jsonl\n")
  expect((await pull(box, "TABLE turns")).stderr).toBe("")
})

describe("a failure gives the reason and leaves the earlier file whole", () => {
  const earlier = [{ turn_id: 1, intent: "answer" }]
  const fails = async (sql: string, url: string, reason: RegExp) => {
    const box = labellingBox(earlier)
    const { code, stdout, stderr } = await pull(box, sql, undefined, url)
    expect(stderr).toMatch(reason)
    expect(stdout + stderr).not.toContain("canary")
    expect([code, stderr.trimEnd().split("\n").length, box.read("turns.jsonl")]).toEqual([1, 1, jsonLines(earlier)])
    expect(readdirSync(box.cwd).sort()).toEqual(["query.sql", "study.yaml", "turns.jsonl"])
  }

  it.each([
    ["SELECT turn_id,\n  user_mesage FROM turns", /at line 2: column "user_mesage" does not exist. Perhaps/],
    ["SELECT n AS turn_id, 1 / (5000 - n) FROM generate_series(1, 9000) n", /division by zero/],
    [
      "SELECT n AS turn_id, CASE WHEN n = 5000 THEN pg_terminate_backend(pg_backend_pid()) END FROM generate_series(1, 9000) n",
      /terminat/,
    ],
    ["SELECT turn_id, user_message::int FROM turns", /for type integer: "…"\n$/],
    ["DELETE FROM turns RETURNING *", /read-only transaction/],
    ["COMMIT; DELETE FROM turns RETURNING *", /multiple commands/],
    ["SELECT 1 AS turn_id, set_config('transaction_read_only', 'off', true)", /must be set before any query/],
    ["SELECT * FROM turns WHERE false", /returned no rows/],
    ["", /returned no rows/],
    ["SELECT t.*, p.user_message FROM turns t JOIN turns p USING (case_id)", /two columns are named user_message/],
    ["SELECT 1 AS turnid2", /has no column turn_id/],
  ])("%s", async (sql, reason) => {
    await fails(sql, server.url, reason)
    expect((await server.query("TABLE turns")).rowCount).toBe(6)
  })

  it("a wrong password", () => fails("TABLE turns", server.url.replace("%239", ""), /password authentication failed/))
  it("no password", () => fails("TABLE turns", server.url.replace(/:canary.*@/, "@"), /asks for a password/))
  it("a password that is not escaped", () =>
    fails("TABLE turns", server.url.replace(encodeURIComponent(password), password), /%2F/))
  it("no server", async () =>
    fails("TABLE turns", server.url.replace(/:\d+\//, `:${await freePort()}/`), /ECONNREFUSED/))

  it("a full disk", async () => {
    const box = labellingBox(earlier)
    box.write("query.sql", "SELECT generate_series(1, 99999) AS turn_id")
    const script =
      'mkdir disk && mount -t tmpfs -o size=64k none disk && cp turns.jsonl disk && "$@"; ls disk; cat disk/*'
    const command = [process.execPath, cliPath, "data", "pull", "query.sql", "--out", "disk/turns.jsonl"]
    const { stdout, stderr } = await box.exec(
      "unshare",
      [process.getuid?.() === 0 ? "-m" : "-rm", "sh", "-c", script, "-", ...command],
      { env: { DATABASE_URL: server.url } },
    )
    expect(stderr).toContain("can't write disk/turns.jsonl: the disk is full")
    expect(stdout).toBe(`turns.jsonl\n${jsonLines(earlier)}`)
  })

  it("Ctrl+C, which also ends the query", async () => {
    const box = labellingBox(earlier)
    box.write("query.sql", "SELECT 1 AS turn_id, pg_sleep(600)")
    const args = [cliPath, "data", "pull", "query.sql", "--out", "turns.jsonl"]
    const { child, exit } = box.start(process.execPath, args, { env: { DATABASE_URL: server.url } })
    const sleepers = async () =>
      (await server.query("SELECT 1 FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).rowCount
    await expect.poll(sleepers, { timeout: 30_000 }).toBe(1)
    child.kill("SIGINT")
    await expect.poll(sleepers, { timeout: 15_000 }).toBe(0)
    await exit
    expect(box.rows()).toEqual(earlier)
  })
})
