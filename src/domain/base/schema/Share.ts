import * as Schema from "effect/Schema"

/** A probability, a confidence, or a part of a whole. */
export const Share: Schema.Schema<number> = Schema.Number.pipe(Schema.between(0, 1))
