import type { GateName } from "../../verdict/Gate.js"
import type { enVerdict } from "./enVerdict.js"

const bounds = { "at-most": "不高于", "at-least": "不低于", below: "低于" }

/** A name in the middle of a sentence: a Latin letter or a figure is set off from the Chinese after it. */
export const spaced = (name: string): string => name.replace(/\w$/, "$& ")

const offSettings = (gates: ReadonlyArray<GateName>): string => gates.map((name) => `gates.${name}: off`).join(" 和 ")

export const zhVerdict: typeof enVerdict = {
  verdict: { pass: "过门", fail: "未过门", "insufficient-data": "缺数据", blocked: "blocked（受阻）" },
  headline: (hasIncumbent) => ({
    switch: hasIncumbent ? "候选分类器可以替换现行分类器" : "候选分类器可以投入使用",
    confirm: "候选分类器达标，但证据还不够",
    "hold-back": hasIncumbent ? "候选分类器还不能替换现行分类器" : "候选分类器还不能独立作答",
    "get-data": "现有数据还不足以判定",
    unblock: "指标不全，暂无结论",
  }),
  advice: {
    step: (hasIncumbent) => ({
      switch: "按门槛可以全量切换。",
      confirm: "请先确认结论，再把所有轮次交给候选分类器。",
      "hold-back": hasIncumbent ? "暂不要用候选分类器取代现行分类器。" : "暂不要把所有轮次交给候选分类器。",
      "get-data": "请先补足结论所缺的数据；在此之前，这些数字仅供参考。",
      unblock: "请先解决结论中列出的问题；在此之前，这些数字仅供参考。",
    }),
    wouldPass: (arm) => `${arm}可以过门。要按它判定，请把它列在 variants 最后，并去掉 V2-chained。`,
    moreCases: (cases) => `请标注更多案件，总共至少 ${cases} 个；只给原有案件增加轮次没有用。`,
    moreRows: (rows) => `要有把握，总共约需标注 ${rows} 条。`,
    cascade: (cutoff, coverage) => `置信度不低于 ${cutoff} 时（占 ${coverage}）可采用它的判定，其余交给现行分类器。`,
    together: (accuracy, alone) => `两者配合的准确率为 ${accuracy}，单用现行为 ${alone}。`,
    price: (cost, alone) => `每千轮费用为 ${cost}，单用现行为 ${alone}。`,
    acceptsAll: (cutoff, limit) => `它整体的错误率低于 ${limit}，所以安全阈值 ${cutoff} 不会拦下任何判定。`,
    mendGate: (gates) => `请针对未达标的门槛改进；若用不到该门槛，可设置 ${offSettings(gates)}。`,
    noGain: "在这部分轮次上，现行分类器答对的比候选还少。",
    cascadeIsWorse: "即使与现行分类器分工，准确率也会下降太多。",
    cascadeLoses: (labels) => `即使与现行分类器分工，也会丢失标签 ${labels}。`,
    aboveCutoff: (cutoff, coverage, limit) =>
      `置信度不低于 ${cutoff} 时（占 ${coverage}）可采用它的判定，错误率低于 ${limit}；其余请人工复核。`,
    noCutoff: (limit) => `它没有安全阈值：无论阈值取多少，现有样本都不能说明采纳部分的错误率低于 ${limit}。`,
  },
  settled: "结论稳定",
  unsettled: "结论未稳",
  gate: {
    name: {
      high_confidence_error: "高置信错误",
      low_confidence_recall: "低置信召回",
      accuracy_margin: "准确率与现行之差",
      label_loss: "降幅最大的标签的召回率",
      focus: "V2 与 V0 的高置信错误之差",
    },
    asks: {
      high_confidence_error: "很有把握却答错的情况有多少？",
      low_confidence_recall: "答错时，有多少自己也没把握？",
      accuracy_margin: "准确率跟得上现行分类器吗？",
      label_loss: "有没有丢掉现行能识别的标签？",
      focus: "有了上一轮，高置信错误减少了吗？",
    },
    inStratum: (name, stratum) => `${name}（${stratum} 层）`,
    limit: (bound, limit) => `${bounds[bound]} ${limit}`,
    against: (own, base) => `${own} 对 ${base}`,
    holds: "达标",
    missed: "未达标",
    notClearly: (result) => `${result}，但不明确`,
    noFigure: "无数字",
    held: (name, figure, limit) => `${name}：${figure}，${limit}，达标。`,
    miss: (name, figure, limit) => `${name}：${figure}，要求${limit}，未达标。`,
    label: {
      lost: (label, own, base, limit) => `标签 ${label} 丢失：候选答对 ${own}，现行答对 ${base}，降幅超过 ${limit}。`,
      mayBeLost: (label, own, base, limit) =>
        `标签 ${label} 的答对条数从 ${base} 降到 ${own}，降幅超过 ${limit}，但可能出于偶然。`,
      others: (labels) => `同样情况的还有：${labels}。`,
      tooRare: (rows) => `没有标签达到 ${rows} 条计分样本，无从判断是否丢失。`,
    },
    wouldHoldAt: (low, flagged) =>
      `在这批样本上，把 confidence.low 设为 ${low} 即可达到这一门槛，届时 ${flagged} 的轮次属于低置信。`,
    missingConfidence: (rows, wrong) => `有 ${rows} 个答案没有可读的置信度，其中答错的 ${wrong} 个计为高置信错误。`,
    allHold: "各项条件均已达标。",
    rules: ({ denominator, wrong }, high, low) =>
      `置信度不低于 ${high} 为高置信，低于 ${low} 为低置信。错误率的分母是${denominator === "all" ? "全部样本" : "高置信样本"}（denominator: ${denominator}）；${wrong === "any" ? "任一问" : "第一问"}答错即算错（wrong: ${wrong}）。`,
    bothErrors: (ofConfident, ofAll) => `高置信错误占高置信样本的 ${ofConfident}，占全部样本的 ${ofAll}。`,
  },
  previousTurn: {
    showing: "给出上一轮（V1 对 V0）",
    carrying: "沿用上一轮的判定（V2 对 V1）",
    telling: "告知上一轮的判定（V2 对 V1）",
    both: "给出上一轮及其判定（V2 对 V0）",
    better: (step) => `${step}有帮助`,
    worse: (step) => `${step}有负面影响`,
    unclear: (step) => `${step}没有带来明确差别`,
    detail: (fixed, broken, change) => `改对 ${fixed} 条，改错 ${broken} 条，准确率变化 ${change}。`,
  },
  obstacle: {
    stopped: (reason) => `运行提前结束：${reason}`,
    unanswered: (arms, failed, waiting, reason) =>
      `${arms}：${failed} 次调用失败，${waiting} 次尚未发出。${reason ? `例如：${reason}。` : ""}再次运行只会补这些调用。`,
    otherModel: (arm, pinned, answered) =>
      `${spaced(arm)}固定使用 ${pinned}，实际作答的却是 ${answered}。若是网关改了模型名，请设置 expect_model。`,
    noGatedArm: "候选的每个变体都用到了 gold，没有可供判定的变体。",
    unusable: (arm, rows) => `${arm}：有 ${rows} 条记录的答案为空或不是标签。请补正，或设置 on_refusal: count-wrong。`,
    noGates: "所有门槛都已关闭，无从判定。请至少给一项设定限值。",
    noIncumbent: (onOtherVariants) => `没有${onOtherVariants ? "只看本轮（V0）的" : ""}现行分类器可供对照。`,
    noConfidence: "候选没有给出置信度。若它用的是别的名称，请在候选中加上 answers: { confidence: 名称 }。",
    turnOff: (gates) => `若不需要这一项，请在研究文件中设置 ${offSettings(gates)}。`,
    noFigure: (name, why) => `${name}无法计算：${why}。`,
    why: {
      high_confidence_error: "没有高置信的计分样本",
      low_confidence_recall: "没有答错的计分样本。要有更多或更难的样本，才能看出它答错时是否没把握",
      accuracy_margin: "没有候选与现行都计分的样本",
      label_loss: "没有候选与现行都计分的样本",
      focus: "V2 或 V0 在此范围内的分母为零",
    },
    unjudged: (arm, question) =>
      `wrong: any 要求把 ${question} 也计入门槛，但${spaced(arm)}在计分样本上从未回答该问题。`,
    fewRows: (rows, needed, withPrevious) =>
      `${withPrevious ? "有上一轮的" : ""}计分样本只有 ${rows} 条，判定至少需要 ${needed} 条。`,
    anchorGap: (where, data, anchor) =>
      `${where}：候选只看本轮时的准确率在数据上为 ${data}，在回归锚上为 ${anchor}，相差超过 10 pp。`,
    modelGold: (rows) => `有 ${rows} 条 gold 出自模型，判定需要人工标注。`,
    fewConfident: (rows, needed) => `高置信样本只有 ${rows} 条，过门至少需要 ${needed} 条。`,
    gapsInLog: (rows) => `现行分类器有 ${rows} 条记录无法使用；若它在这些样本上答对，候选就不达标。请补全记录。`,
  },
  doubt: {
    repeat: (repeat, verdict) => `按第 ${repeat} 次重复计算，结论会变为：${verdict}。`,
    fewCases: (cases, needed) =>
      `计分案件只有 ${cases} 个。同一案件的各轮往往一起出错，不足 ${needed} 个案件时结论不算稳定。`,
    open: (gates) => `以下门槛还分不清：${gates}。`,
    rows: (rows, now) => `约需 ${rows} 条计分样本（新增的须来自新案件）才能分清，现有 ${now} 条。`,
    noRows: "有数字过于贴近限值，无法估计需要多少样本。",
  },
}
