import { expect, it } from "vitest"
import { isDocument } from "../../../../src/domain/router/check/documents.js"
import { findTestCommand } from "../../../../src/domain/router/check/testCommand.js"

type Files = Record<string, string>

/** The folders run from the working folder upwards, and are named `/0`, `/1` and so on. */
const found = (folders: Array<Files>, narrowing: Array<string> = []) => {
  const command = findTestCommand(
    folders.map((files, depth) => ({
      path: `/${depth}`,
      names: Object.keys(files),
      read: (name) => files[name] ?? "",
    })),
    narrowing,
  )
  return command && `${command.folder}: ${command.words.join(" ")}`
}
const script = (test: string, more = {}) => ({ "package.json": JSON.stringify({ scripts: { test }, ...more }) })

it.each<[Array<Files>, string | undefined]>([
  [[script("vitest")], "/0: npm test"],
  [[{ ...script("vitest"), "yarn.lock": "" }], "/0: yarn test"],
  [[{ ...script("vitest"), "bun.lock": "" }], "/0: bun run test"],
  [[{ ...script("vitest", { packageManager: "pnpm@9.1.0" }), "package-lock.json": "" }], "/0: pnpm test"],
  [[{}, script("vitest"), {}, { ...script("turbo test"), "pnpm-lock.yaml": "" }], "/1: pnpm test"],
  [[{ "package.json": "{}" }, script("vitest")], "/1: npm test"],
  [[script("jest --watchAll")], "/0: npm test -- --watch=false --watchAll=false"],
  [[script("vitest --watch")], "/0: npm test -- --run"],
  [[script("ng test")], "/0: npm test -- --watch=false"],
  [[script("jest --watchAll=false --watchman")], "/0: npm test"],
  [[script("node --test --watch")], undefined],
  [[script('echo "Error: no test specified" && exit 1')], undefined],
  [[{ "package.json": "{ damaged" }], undefined],
  [[{ "package.json": "{}", "Cargo.toml": "" }], "/0: cargo test"],
  [[{ "go.mod": "" }], "/0: go test ./..."],
  [[{ "pyproject.toml": "[tool.pytest.ini_options]" }], "/0: pytest"],
  [[{ "calc.py": "", "test_calc.py": "" }], "/0: pytest"],
  [[{ "test_calc.py": "" }, { "setup.py": "", tests: "" }], "/1: pytest"],
  [[{ "pytest.ini": "", ".venv/bin/pytest": "#!" }], "/0: /0/.venv/bin/pytest"],
  [[{ "pytest.ini": "", "uv.lock": "" }], "/0: uv run pytest"],
  [[{ "pyproject.toml": "[project]" }], undefined],
  [[{ "pom.xml": "" }], "/0: mvn test"],
  [[{ "build.gradle.kts": "" }, { gradlew: "#!" }], "/0: /1/gradlew test"],
  [[{ "App.csproj": "<Project/>" }, { "App.sln": "" }], "/1: dotnet test"],
  [[{ Makefile: "all:\n\tcc a.c\ncheck test: all\n\t./a.out" }], "/0: make test"],
  [[{ Makefile: ".PHONY: test\ntest := 1\nunit-test:\n" }], undefined],
  [[], undefined],
])("%j runs %s", (folders, command) => expect(found(folders)).toBe(command))

it.each<[Files, Array<string>, string]>([
  [script("mocha"), ["--grep", "login"], "/0: npm test -- --grep login"],
  [{ ...script("mocha"), "pnpm-lock.yaml": "" }, ["login"], "/0: pnpm test login"],
  [{ "go.mod": "" }, ["-run", "Login"], "/0: go test ./... -run Login"],
  [{ "go.mod": "" }, ["./auth"], "/0: go test ./auth"],
])("%j narrowed by %j runs %s", (files, narrowing, command) => expect(found([files], narrowing)).toBe(command))

it.each(["README", "a/CHANGELOG.md", "LICENSE-MIT.txt", "docs/guide.txt", "docs/shot.png", "notes.txt", "設計.MD"])(
  "%s is a document",
  (path) => expect(isDocument(path)).toBe(true),
)

it.each(["requirements.txt", "docs/CMakeLists.txt", "docs/conf.py", "src/license.ts", "test/expected.txt", "md"])(
  "%s is no document",
  (path) => expect(isDocument(path)).toBe(false),
)
