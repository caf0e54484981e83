/** Columns that describe a turn, and so are never a label of it. */
export const turnColumns: ReadonlyArray<string> = [
  "case_id",
  "turn_id",
  "created_at",
  "user_message",
  "assistant_message",
  "previous_turn",
  "previous_turn_id",
  "previous_user_message",
  "previous_assistant_message",
]

/** What a person added to a row beside its gold. */
export const noteColumns: ReadonlyArray<string> = ["gold_source", "gold_corrected", "sketch"]
