/** What is odd about a study's rows, and no reason to refuse them. It is said before any call is made. */

import { lookup } from "../../base/schema/Dictionary.js"
import { groups } from "../../base/statistics/summaries.js"
import type { Localised } from "../../base/text/Language.js"
import { isBlank } from "../../tables/cells.js"
import type { Study } from "../file/Study.js"
import { breaksInvariant } from "../invariants.js"
import type { DataRow } from "./Dataset.js"
import { isModelMade, isPersonMade } from "./goldSource.js"
import type { LooseRow } from "./readRow.js"
import { placeOf } from "./rowIds.js"
import type { Matched } from "./SavedLabel.js"

export function* columnWarnings(
  study: Study,
  columns: ReadonlySet<string>,
  rows: ReadonlyArray<DataRow>,
): Iterable<Localised> {
  for (const name of Object.keys(study.questions).filter((name) => !columns.has(name))) {
    yield {
      en: `The data has no column ${name}, so that question is asked and not scored.`,
      zh: `数据没有 ${name} 列，该问题照常提问，但不计分。`,
    }
  }
  const bringsOwn = ["previous_turn", "previous_user_message", "previous_assistant_message"].some((name) =>
    columns.has(name),
  )
  if (bringsOwn || !rows.some((row) => row.previousTurn)) return
  if (!columns.has("created_at") && !columns.has("previous_turn_id") && !placeOf(rows[0]?.turnId ?? "")) {
    yield {
      en: "The data has no created_at, so the turns of a case are taken in the order of their turn_id.",
      zh: "数据没有 created_at 列，同一案件内按 turn_id 排序。",
    }
  }
  if (!columns.has("assistant_message")) {
    yield {
      en: "The data has no assistant_message, so a previous turn holds only what the user said.",
      zh: "数据没有 assistant_message 列，上一轮只含用户的话。",
    }
  }
}

/** Turns that would get the wrong previous turn, or none, or that say nothing: a spreadsheet's doing, as a rule. */
export function* rowWarnings(rows: ReadonlyArray<LooseRow>): Iterable<Localised> {
  const placedByFile = rows.filter((row) => row.ownPreviousTurn === undefined && row.previousTurnId === undefined)
  const caseless = placedByFile.filter((row) => row.caseId === undefined)
  if (caseless[0] !== undefined && caseless.length < placedByFile.length) {
    yield {
      en: `Rows with no case_id: ${caseless.length}, such as ${caseless[0].turnId}. They get no previous turn. If the cells are merged, fill in each.`,
      zh: `有 ${caseless.length} 条样本没有 case_id（如 ${caseless[0].turnId}），因此没有上一轮。若是合并单元格所致，请逐格填上。`,
    }
  }
  const timed = placedByFile.filter(
    (row) => row.caseId !== undefined && !isBlank(row.createdAt) && !placeOf(row.turnId),
  )
  // Ids that count up still tell the order, and random ones don't.
  const [, tied] =
    groups(timed, (row) => JSON.stringify([row.caseId, row.createdAt])).find(
      ([, same]) => new Set(same.map(({ turnId }) => turnId.replace(/(?<!\d)\d+$/, ""))).size > 1,
    ) ?? []
  if (tied?.[0] !== undefined) {
    yield {
      en: `Turns of one case have the same created_at, such as ${tied[0].turnId}, and are taken in the order of their turn_id. A spreadsheet may have cut the seconds.`,
      zh: `同一案件内有样本的 created_at 相同（如 ${tied[0].turnId}），已按 turn_id 排序。可能是电子表格去掉了秒数。`,
    }
  }
  const silent = rows.filter(({ state }) => "user_message" in state && isBlank(state.user_message))
  if (silent[0] !== undefined) {
    yield {
      en: `Rows with an empty user_message: ${silent.length}, such as ${silent[0].turnId}. They are asked and scored like any other.`,
      zh: `有 ${silent.length} 条样本的 user_message 为空（如 ${silent[0].turnId}），仍照常提问和计分。`,
    }
  }
}

export function* goldWarnings(study: Study, rows: ReadonlyArray<DataRow>): Iterable<Localised> {
  const { name } = study.gated
  if (rows.every(({ gold }) => lookup(gold, name) === undefined)) {
    yield {
      en: `No row has gold for ${name}, so nothing is scored. Label the rows, and run the study again.`,
      zh: `没有任何样本带有 ${name} 的 gold，因此无法计分。请先标注，再重新运行。`,
    }
  }
  const sources = [...new Set(rows.map(({ goldSource }) => goldSource))]
  const unknown = sources
    .filter((source) => !isPersonMade(source) && !isModelMade(source))
    .slice(0, 5)
    .join(", ")
  if (unknown !== "") {
    yield {
      en: `Gold whose gold_source is ${unknown} is taken to be people's. If a model made it, write model there.`,
      zh: `gold_source 为 ${unknown} 的 gold 按人工标注处理。若出自模型，请改写为 model。`,
    }
  }
  const broken = rows.filter(({ gold }) => breaksInvariant(study, (question) => lookup(gold, question)))
  if (broken[0] !== undefined) {
    yield {
      en: `Rows whose gold breaks the invariants: ${broken.length}, such as ${broken[0].turnId}. No arm can get them all right.`,
      zh: `有 ${broken.length} 条样本的 gold 违反 invariants（如 ${broken[0].turnId}），任何一组都无法全部答对。`,
    }
  }
}

export function* savedWarnings({ outdated }: Matched): Iterable<Localised> {
  if (outdated[0] === undefined) return
  yield {
    en: `Saved labels that are not used: ${outdated.length}, such as ${outdated[0].turn_id}. Their rows have left the data, or were changed there.`,
    zh: `有 ${outdated.length} 条已保存的标注未被采用（如 ${outdated[0].turn_id}）：对应样本已不在数据中，或已在数据中改动。`,
  }
}
