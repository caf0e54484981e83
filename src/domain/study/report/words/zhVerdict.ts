import type { enVerdict } from "./enVerdict.js"

const bounds = { "at-most": "不高于", "at-least": "不低于", below: "低于" }

/** A name in the middle of a sentence: a Latin letter or a figure is set off from the Chinese after it. */
export const spaced = (name: string): string => name.replace(/\w$/, "$& ")

export const zhVerdict: typeof enVerdict = {
  verdict: { pass: "过门", fail: "未过门", "insufficient-data": "缺数据", blocked: "blocked（受阻）" },
  headline: {
    pass: "候选分类器可以替换现行分类器",
    fail: "候选分类器还不能替换现行分类器",
    "insufficient-data": "现有数据还不足以判定",
    blocked: "指标不全，暂无结论",
  },
  settled: "结论稳定",
  unsettled: "结论未稳",
  gate: {
    name: {
      high_confidence_error: "高置信错误",
      low_confidence_recall: "低置信召回",
      accuracy_margin: "准确率与现行之差",
      focus: "V2 与 V0 的高置信错误之差",
    },
    asks: {
      high_confidence_error: "很有把握却答错的情况有多少？",
      low_confidence_recall: "答错时，有多少自己也没把握？",
      accuracy_margin: "准确率跟得上现行分类器吗？",
      focus: "有了上一轮，高置信错误减少了吗？",
    },
    inStratum: (name, stratum) => `${name}（${stratum} 层）`,
    limit: (bound, limit) => `${bounds[bound]} ${limit}`,
    against: (own, base) => `${own} 对 ${base}`,
    holds: "达标",
    missed: "未达标",
    noFigure: "无数字",
    held: (name, figure, limit) => `${name}：${figure}，${limit}，达标。`,
    miss: (name, figure, limit) => `${name}：${figure}，要求${limit}，未达标。`,
    allHold: "各项条件均已达标。",
    rules: ({ denominator, wrong }, high, low) =>
      `置信度不低于 ${high} 为高置信，低于 ${low} 为低置信。错误率的分母是${denominator === "all" ? "全部样本" : "高置信样本"}（denominator: ${denominator}）；${wrong === "any" ? "任一问" : "第一问"}答错即算错（wrong: ${wrong}）。`,
    bothErrors: (ofConfident, ofAll) => `高置信错误占高置信样本的 ${ofConfident}，占全部样本的 ${ofAll}。`,
  },
  previousTurn: {
    helps: "上一轮有帮助",
    hurts: "上一轮有负面影响",
    unclear: "上一轮没有带来明确差别",
    detail: (arm, change, range, fixed, broken) =>
      `${spaced(arm)}的准确率较只看本轮的 V0 变化 ${change}（${range}），改对 ${fixed} 条，改错 ${broken} 条。`,
  },
  obstacle: {
    stopped: (reason) => `运行提前结束：${reason}`,
    unanswered: (arms, failed, waiting, reason) =>
      `${arms}：${failed} 次调用失败，${waiting} 次尚未发出。${reason ? `例如：${reason}。` : ""}再次运行只会补这些调用。`,
    otherModel: (arm, pinned, answered) =>
      `${spaced(arm)}固定使用 ${pinned}，实际作答的却是 ${answered}。若是网关改了模型名，请设置 expect_model。`,
    noGatedArm: "候选的每个变体都用到了 gold，没有可供判定的变体。",
    noIncumbent: "缺少现行分类器的 V0 对照，无法比较准确率。",
    noFigure: (name, why) => `${name}无法计算：${why}。`,
    why: {
      high_confidence_error: "没有高置信的计分样本",
      low_confidence_recall: "没有答错的计分样本，或答案不带置信度",
      accuracy_margin: "没有两组都计分的样本",
      focus: "V2 或 V0 在此范围内的分母为零",
    },
    unjudged: (arm, question) =>
      `wrong: any 要求把 ${question} 也计入门槛，但${spaced(arm)}在计分样本上从未回答该问题。`,
    fewRows: (rows, needed, withPrevious) =>
      `${withPrevious ? "有上一轮的" : ""}计分样本只有 ${rows} 条，判定至少需要 ${needed} 条。`,
    anchorGap: (where, data, anchor) =>
      `${where}：V0 准确率在数据上为 ${data}，在回归锚上为 ${anchor}，相差超过 10 pp。`,
    modelGold: (rows) => `有 ${rows} 条 gold 出自模型，判定需要人工标注。`,
  },
  doubt: {
    repeat: (repeat, verdict) => `按第 ${repeat} 次重复计算，结论会变为：${verdict}。`,
    open: (gates) => `以下门槛的 95% 区间跨过了限值：${gates}。`,
    rows: (rows, now) => `约需 ${rows} 条计分样本才能分清，现有 ${now} 条。`,
    noRows: "有数字过于贴近限值，或案件太少，无法估计需要多少样本。",
    clearMiss: (gates) => `明确未达标：${gates}，增加样本也很难改变结论。`,
  },
  anchorDrift: (accuracy, stated) =>
    `回归锚的准确率为 ${accuracy}，与声明的 ${stated} 相差超过 1 pp，模型或题目可能已有变化。`,
}
