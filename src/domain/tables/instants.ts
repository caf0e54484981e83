import * as Either from "effect/Either"
import { cellText, described, quoted } from "./cells.js"

/** Microseconds since 1970 in UTC: PostgreSQL's precision, and exact in a number until the year 2255. */
export type Instant = number

const second = 1_000_000
const day = 86_400 * second
/** Days from a spreadsheet's day 0 to 1970. */
const serialEpoch = 25_569
const longestSpelling = 80

const clock =
  /(?:T|(?<half>上午|下午) ?)?(?<hour>\d{1,2}):(?<minute>\d\d)(?::(?<seconds>\d\d)(?:[.,](?<fraction>\d+))?)? ?(?<meridiem>[ap]m)? ?(?:Z|UTC|GMT)? ?(?:(?<sign>[+-])(?<zoneHours>\d\d?)(?::?(?<zoneMinutes>\d\d))?)?(?: UTC| \(.*\))?/i
const yearFirst = /^(\d{4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d\d?)日?$/
const yearLast = /^(\d\d?)([-/.])(\d\d?)\2(\d{4}|\d\d)$/
const weekday = /^(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? /i
const dayThenName = /^(?<date>\d\d?)[ -](?<name>[a-z]{3,9})\.?,?[ -](?<year>\d{4}|\d\d)$/i
const nameThenDay = /^(?<name>[a-z]{3,9})\.? (?<date>\d\d?)(?:st|nd|rd|th)?,? +(?<year>\d{4})$/i
const months = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]

const spelt = (cell: unknown): string => cellText(cell).slice(0, longestSpelling).normalize("NFKC").trim()
const isNumber = (text: string): boolean => /^\d+(\.\d+)?(e\+?\d+)?$/i.test(text)
const datePart = (text: string): string =>
  text
    .replace(clock, "")
    .replace(weekday, "")
    .replace(/,? *(at )?$/, "")

const midnight = (year: number, month: number, date: number): Instant | undefined => {
  const at = new Date(Date.UTC(year < 100 ? 2000 + year : year, month - 1, date))
  return at.getUTCMonth() === month - 1 && at.getUTCDate() === date ? at.getTime() * 1000 : undefined
}

/** The time of day in UTC; 0 where the text has none. A time with no zone is taken as UTC, on every machine. */
const timeOfDay = (text: string): number | undefined => {
  const parts = clock.exec(text)?.groups
  if (!parts) return 0
  const part = (name: string): number => Number(parts[name] ?? 0)
  const half = parts.half ?? parts.meridiem?.toLowerCase()
  const hour = half === undefined ? part("hour") : (part("hour") % 12) + (half === "pm" || half === "下午" ? 12 : 0)
  if (part("hour") > 24 || part("minute") > 59 || part("seconds") > 60) return undefined
  const zone = (parts.sign === "-" ? -1 : 1) * (part("zoneHours") * 60 + part("zoneMinutes"))
  const micros = Number((parts.fraction ?? "").padEnd(6, "0").slice(0, 6))
  return ((hour * 60 + part("minute") - zone) * 60 + part("seconds")) * second + micros
}

/** What a column's values say about each other. */
interface Habits {
  /** Whether some date can only be day first, and whether some can only be month first. */
  readonly dayFirst: boolean
  readonly monthFirst: boolean
  readonly smallest: number
  readonly largest: number
}

const habitsOf = (column: Iterable<unknown>): Habits => {
  const habits = { dayFirst: false, monthFirst: false, smallest: Number.POSITIVE_INFINITY, largest: 0 }
  for (const cell of column) {
    const text = spelt(cell)
    if (isNumber(text)) {
      habits.smallest = Math.min(habits.smallest, Number(text))
      habits.largest = Math.max(habits.largest, Number(text))
    } else if (!/^\d{4}/.test(text)) {
      const [, first, mark, next] = yearLast.exec(datePart(text)) ?? []
      habits.dayFirst ||= Number(first) > 12 || mark === "."
      habits.monthFirst ||= Number(next) > 12
    }
  }
  return habits
}

/** A spreadsheet's days, or seconds down to nanoseconds since 1970. One unit serves the column, so its order holds. */
const fromNumber = (value: number, { smallest, largest }: Habits): Instant => {
  if (smallest > serialEpoch && largest < 100_000) return Math.round(((value - serialEpoch) * day) / 1000) * 1000
  const unit = largest < 1e11 ? second : largest < 1e14 ? 1000 : largest < 1e17 ? 1 : 0.001
  return Math.round(value * unit)
}

/** The days that a date may stand for: none where it is no date, two where day and month could be swapped. */
const readings = (date: string, { dayFirst, monthFirst }: Habits): ReadonlyArray<Instant | undefined> => {
  const iso = yearFirst.exec(date)
  if (iso) return [midnight(Number(iso[1]), Number(iso[2]), Number(iso[3]))]
  const named = (dayThenName.exec(date) ?? nameThenDay.exec(date))?.groups
  if (named) {
    const month = months.findIndex((name) => named.name?.toLowerCase().startsWith(name)) + 1
    return [midnight(Number(named.year), month, Number(named.date))]
  }
  const [, first, , next, year] = yearLast.exec(date) ?? []
  const asDayFirst = midnight(Number(year), Number(next), Number(first))
  const asMonthFirst = midnight(Number(year), Number(first), Number(next))
  return dayFirst === monthFirst ? [asDayFirst, asMonthFirst] : [dayFirst ? asDayFirst : asMonthFirst]
}

/**
 * Reads the cells of one column of times. It takes the whole column first, since only 31/01 elsewhere in it can
 * tell what 01/02 is. A `Left` is the `problem` of an `InputError`.
 */
export const instantReader = (column: Iterable<unknown>): ((cell: unknown) => Either.Either<Instant, string>) => {
  const habits = habitsOf(column)
  return (cell) => {
    const text = spelt(cell)
    if (isNumber(text)) return Either.right(fromNumber(Number(text), habits))
    const [date, other] = new Set(readings(datePart(text), habits).filter((reading) => reading !== undefined))
    const time = timeOfDay(text)
    if (date === undefined || time === undefined) {
      return Either.left(`${described(cell)} is not a time. Write it like 2026-01-31 09:30:00`)
    }
    return other === undefined
      ? Either.right(date + time)
      : Either.left(`${quoted(cell)} could have the day or the month first. Write dates year first, like 2026-01-31`)
  }
}
