export const languages = ["en", "zh"] as const
export type Language = (typeof languages)[number]

/** One text in each of the languages. */
export type Localised<A = string> = Readonly<Record<Language, A>>
