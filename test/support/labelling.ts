import { jsonLines, sandbox } from "./sandbox.js"

export const studyYaml = `data: turns.jsonl
state: [current_question, user_message]
questions:
  intent:
    type: choice
    instructions: What does the message do?
    criteria: { answer: answers the open question, new_event: tells of a new event, unclear: cannot be told }
  agrees: { type: noul, instructions: Does it agree? }
invariants:
  - { unless: { intent: answer }, set: { agrees: false } }
candidate: { backend: column, column: candidate_said }
incumbent: { backend: column, column: runtime_intent }
`

const shared = {
  case_id: "c",
  current_question: "Did you move?",
  candidate_said: "CANDIDATE",
  runtime_intent: "unclear",
}

export const turns = [
  {
    ...shared,
    turn_id: "9007199254740993",
    created_at: "2026-01-01T10:00Z",
    user_message: "是的，搬过家",
    assistant_message: "When was that?",
  },
  {
    ...shared,
    turn_id: "007",
    created_at: "2026-01-01T10:01Z",
    user_message: "=1+1 \u001b[2J<b>_x0041_",
    assistant_message: "Anything else?",
  },
  {
    ...shared,
    turn_id: "-3",
    created_at: "2026-01-01T10:02Z",
    user_message: "@all I got married",
    assistant_message: "THE LAST REPLY",
  },
]

/** A folder with a study and its unlabelled turns. */
export const labellingBox = (rows: ReadonlyArray<unknown> = turns, study = studyYaml) => {
  const box = sandbox()
  box.write("study.yaml", study)
  box.write("turns.jsonl", jsonLines(rows))
  const rowsOf = (file = "turns.jsonl") =>
    box
      .read(file)
      .trimEnd()
      .split("\n")
      .map((line) => JSON.parse(line))
  const labels = (file?: string) =>
    rowsOf(file).map((row) => [row.intent, row.agrees, row.gold_source].join(" ").trim())
  return { ...box, rows: rowsOf, labels }
}
