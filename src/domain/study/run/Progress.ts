import { dollars, whole } from "../../base/text/numbers.js"
import { timeText } from "./units.js"

/** How far a run has got. */
export interface Progress {
  readonly total: number
  readonly done: number
  /** Of those done: answered in this run, and asked in vain. */
  readonly answered: number
  readonly failed: number
  /** US dollars, for the calls of this run that have a price. */
  readonly cost: number
}

export const notStarted = (total: number): Progress => ({ total, done: 0, answered: 0, failed: 0, cost: 0 })

const barWidth = 20

/** One line of at most `columns` characters, so that a terminal can write over it. */
export const progressLine = (progress: Progress, seconds: number, columns: number): string => {
  const { total, done, answered, failed, cost } = progress
  const rate = (answered + failed) / Math.max(seconds, 0.001)
  const figures = [
    `${whole(done)}/${whole(total)}`,
    `${rate.toFixed(1)}/s`,
    ...(cost > 0 ? [dollars(cost)] : []),
    ...(rate > 0 ? [`${timeText((total - done) / rate)} left`] : []),
    ...(failed > 0 ? [`${whole(failed)} failed`] : []),
  ].join("  ")
  const filled = Math.floor((barWidth * done) / Math.max(total, 1))
  const line = `${"█".repeat(filled)}${"░".repeat(barWidth - filled)} ${figures}`
  return line.length <= columns ? line : figures.slice(0, columns)
}

/** What this run itself paid for. The report says how many answers are from earlier runs. */
export const spentLine = ({ answered, failed, cost }: Progress, seconds: number): string =>
  `${whole(answered + failed)} ${answered + failed === 1 ? "call" : "calls"} in ${timeText(seconds)}` +
  `${cost > 0 ? ` for ${dollars(cost)}` : ""}, ${whole(failed)} failed.`
