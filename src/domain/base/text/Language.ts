export const languages = ["en", "zh"] as const
export type Language = (typeof languages)[number]

/** One text in each language that turnout speaks. */
export type Localised<A = string> = Readonly<Record<Language, A>>
