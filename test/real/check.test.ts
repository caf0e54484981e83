import { userInfo } from "node:os"
import { delimiter, join } from "node:path"
import { expect, it } from "vitest"
import { evidenceAfter, repository } from "../support/repository.js"
import { projectRoot } from "../support/sandbox.js"

const tools = join(process.env.TURNOUT_TEST_TOOLS ?? join(projectRoot, ".cache/tools"), "bin")
const env = {
  PATH: `${process.env.PATH}${delimiter}${tools}`,
  CGO_ENABLED: "0",
  // Where cargo comes from rustup, it looks for its compiler in the real home.
  RUSTUP_HOME: join(userInfo().homedir, ".rustup"),
}

const nodeProject = {
  "package.json": '{ "name": "sum", "scripts": { "test": "node --test" } }',
  "sum.test.js": 'require("node:assert").equal(require("./sum.js")(1, 2), 3)',
  "sum.js": "module.exports = (a, b) => a - b",
}

it.each<[string, Record<string, string>, string]>([
  ["npm test", nodeProject, "sum.js"],
  ["pnpm test", { ...nodeProject, "pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters:\n  .: {}\n" }, "sum.js"],
  [
    "cargo test",
    {
      "Cargo.toml": '[package]\nname = "sum"\nversion = "0.1.0"\nedition = "2021"\n',
      ".gitignore": "target\n",
      "src/lib.rs": "pub fn sum(a: i32, b: i32) -> i32 { a - b }\n#[test]\nfn adds() { assert_eq!(sum(1, 2), 3) }\n",
    },
    "src/lib.rs",
  ],
  [
    "go test",
    {
      "go.mod": "module sum\n\ngo 1.19\n",
      "sum/sum.go": "package sum\nfunc Sum(a, b int) int { return a - b }\n",
      "sum/sum_test.go":
        'package sum\nimport "testing"\nfunc TestSum(t *testing.T) { if Sum(1, 2) != 3 { t.Fail() } }\n',
    },
    "sum/sum.go",
  ],
  [
    "pytest",
    {
      "pyproject.toml": '[tool.pytest.ini_options]\npythonpath = ["."]\n',
      "calc.py": "def add(a, b):\n    return a - b\n",
      "tests/test_calc.py": "from calc import add\ndef test_add():\n    assert add(1, 2) == 3\n",
    },
    "calc.py",
  ],
])("finds %s in a real project, and sees it fail and then pass", async (command, files, faulty) => {
  const repo = repository(files)
  const check = async () => {
    const { code, stdout, stderr } = await repo.turnout(["check"], { env })
    return { ok: code === 0, ...(await evidenceAfter(stdout, repo.cwd)), output: stdout + stderr }
  }
  const failed = await check()
  expect(failed, failed.output).toMatchObject({ ok: false, _tag: "Failed", command })
  repo.write(faulty, repo.read(faulty).replace("a - b", "a + b + 0"))
  const passed = await check()
  expect(passed, passed.output).toMatchObject({ ok: true, _tag: "Passed", command })
})
