import { describe, expect, it } from "@effect/vitest"
import * as OpenCC from "opencc-js"
import { decideByRules } from "../../../src/domain/routing/rules/rules.js"
import * as words from "../../../src/domain/routing/rules/words.js"
import { classify } from "../../../src/index.js"

const rules = [
  {
    expected: ["strong-question", "research", "chat", 0.95],
    en: [
      "is the cache shared between workers?",
      "What does this flag do",
      "why is the build slow",
      "how do sessions expire",
      "where's the retry logic",
      "explain the auth flow",
      "Describe the schema",
      "I'm not sure this is safe",
      "I wonder if we need a lock",
      "can you fix the bug?  ",
      "which port does it use",
      "Just curious about the cache",
    ],
    hant: [
      "這是什麼？",
      "這樣會有問題嗎",
      "那快取呢",
      "如何部署到正式環境",
      "設定檔放在哪裡",
      "一共有多少筆資料",
      "誰改了這一行",
      "這個寫法對不對",
      "是否需要加索引",
      "想了解排程的原理",
      "請問重試的上限",
      "我不確定這段的用途",
      "有點好奇它的效能",
      "有沒有更快的做法",
      "有幾個檔案",
      "兩者有何不同",
    ],
    hans: [
      "这是什么",
      "这样写可以吗",
      "为什么要加锁",
      "日志在哪里看",
      "这个接口能不能并发调用",
      "怎么回滚迁移",
      "想问一下超时的含义",
      "请问缓存多久过期",
      "谁在调用这个函数",
      "需不需要重启服务",
      "这是干嘛的",
    ],
  },
  {
    expected: ["trivial", "quickfix", "fix", 0.9],
    en: [
      "make a hello world in Go",
      "build a PoC for the webhook service",
      "quick prototype of the editor",
      "scaffold a new project",
      "add express boilerplate",
      "set up a playground",
      "follow the React tutorial",
      "write a simple demo",
      "a practice project in Rust",
    ],
    hant: [
      "做一個 hello world",
      "建立一個 API 的原型",
      "寫個簡單的範例",
      "做個概念驗證",
      "來個練習用的專案",
      "做一個簡單的 demo",
    ],
    hans: ["搭一个脚手架", "写个简单的示例", "做个练手项目", "跟着教程做一遍", "先出个原型"],
  },
  {
    expected: ["weak-explore", "research", "chat", 0.6],
    en: [
      "take a look at the parser",
      "list the open ports",
      "show me the failing job",
      "please explain the retry loop",
      "walk me through the deploy",
      "summarize the last commit",
    ],
    hant: ["看看這個檔案", "查看最近的日誌", "列出所有的路由", "說明這段邏輯", "幫我看一下 config", "解釋這個錯誤"],
    hans: ["看看这个文件", "查看当前分支", "列出全部依赖", "说明一下目录结构", "介绍这个模块"],
  },
  {
    expected: ["action:tdd", "tdd", "test-first", 0.8],
    en: [
      "use TDD to implement the parser",
      "write the tests first for the cart",
      "test-driven please: a slug helper",
      "start with a failing test for rounding",
    ],
    hant: ["用 TDD 實作購物車", "先寫測試再寫功能", "以測試驅動的方式加上折扣"],
    hans: ["用TDD开发登录", "先写单元测试再实现", "测试先行，做个限流器"],
  },
  {
    expected: ["action:test", "test", "quick-dev", 0.8],
    en: [
      "write tests for the parser",
      "add a unit test for the login api",
      "Add more test coverage to billing",
      "create integration tests",
    ],
    hant: ["幫 utils 寫測試", "補上登入的單元測試", "新增 API 的測試"],
    hans: ["给订单模块写测试", "补一下单测", "加几个边界测试"],
  },
  {
    expected: ["action:refactor", "refactor", "standard", 0.8],
    en: [
      "refactor the payment module",
      "restructure the folders",
      "rewrite the scheduler in Rust",
      "Redesign the plugin system",
    ],
    hant: ["重構認證模組", "把排程器重寫", "重新設計資料表", "幫我改架構"],
    hans: ["重构订单服务", "用 Go 重写这个脚本", "把这两层解耦"],
  },
  {
    expected: ["action:feature", "feature", "standard", 0.8],
    en: [
      "implement OAuth login",
      "develop a reporting tool",
      "build a search feature",
      "create a REST API for orders",
      "integrate Stripe",
      "add a health endpoint",
      "set up a notification service",
    ],
    hant: ["實作使用者登入", "新增匯出功能", "建立一個 REST API", "開發訂單系統", "整合第三方支付服務", "建立新的專案"],
    hans: [
      "实现消息推送",
      "开发一个导出功能",
      "搭建用户服务",
      "新增订单接口",
      "对接微信支付",
      "集成微信支付",
      "开发一个聊天机器人",
    ],
  },
  {
    expected: ["action:quickfix", "quickfix", "fix", 0.8],
    en: [
      "fix the typo in the footer",
      "rename tmp to total",
      "change the button colour to blue",
      "update the banner text",
      "change the color of links",
    ],
    hant: ["修正標題的錯字", "把 foo 改名為 bar", "改一下按鈕的顏色", "更新首頁的文字", "把按鈕改成藍色"],
    hans: ["有个错别字", "把变量重命名", "按钮颜色换成红色", "改下提示文案"],
  },
  {
    expected: ["action:bugfix", "bugfix", "quick-dev", 0.8],
    en: [
      "fix the login redirect",
      "there's a bug in the totals",
      "debug the flaky upload",
      "the export is broken",
      "search doesn't work",
      "it crashes on start",
      "fix the build error in the api",
      "fix the crash in the new dashboard",
    ],
    hant: [
      "修復登入的問題",
      "上傳壞了",
      "結帳時會出錯",
      "這裡有個bug",
      "幫我除錯",
      "其實現在按鈕壞了",
      "頁面時不時崩潰",
    ],
    hans: ["修复分页越界", "启动就报错", "页面崩溃了", "无法保存草稿", "修这个错误"],
  },
  {
    expected: ["default", "quickfix", "fix", 0.7],
    en: [
      "",
      "   ",
      "ok",
      "commit and push",
      "add the prefix to each key",
      "bump the fixture version",
      "the debugger port is 9229",
      "use the latest image",
      "whatever you think best",
      "the epoch is 1970",
      "a listener on port 80",
      "somehow it passes",
      "make sure the app starts",
      "merge this into develop",
    ],
    hant: ["好", "繼續", "推上去", "謝謝", "刪除所有無效的 import", "任何時候都要記錄日誌", "幫我把測試做完"],
    hans: ["继续", "提交吧", "回到主分支"],
  },
] as const

describe.each(rules)("$expected.0", ({ expected: [matchedRule, taskType, pipeline, confidence], en, hant, hans }) => {
  it.each([...en, ...hant, ...hans])("%j", (prompt) => {
    expect(decideByRules(prompt, 0)).toEqual({ pipeline, confidence, source: "regex", matchedRule })
    expect(classify(prompt)).toBe(taskType)
  })
})

it("knows every Chinese word in its Simplified spelling too", () => {
  const simplify = OpenCC.Converter({ from: "tw", to: "cn" })
  const listed = Object.values(words).flatMap((list) => (typeof list === "object" ? list.zh.split("|") : []))
  expect(listed.map((word) => words.toTraditional(simplify(word)))).toEqual(listed.map(words.toTraditional))
})
