import * as Schema from "effect/Schema"

/** One finished exchange. The field names are those of users' files. */
export const Turn = Schema.Struct({ user_message: Schema.String, assistant_message: Schema.String })
export type Turn = typeof Turn.Type
