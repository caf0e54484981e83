import * as Schema from "effect/Schema"

/** Where a key is to be found. It is named in errors, so a key that was pasted in its place must not pass for one. */
export const VariableName: Schema.Schema<string> = Schema.String.pipe(
  Schema.pattern(/^[A-Za-z_]\w{0,39}$/, { description: "the name of an environment variable, and never the key" }),
)
