/**
 * The rules' vocabulary, as pieces of regular expressions. English pieces match whole words. Chinese ones are in
 * Traditional characters, mainland terms too, and `toTraditional` brings a Simplified prompt to them.
 */
export interface Words {
  readonly en: string
  readonly zh: string
}

export const questionOpeners =
  "what|what's|whats|why|how|how's|where|where's|when|which|who|who's|whom|whose|explain|describe"

export const questions: Words = {
  en: "i wonder|i was (?:just )?(?:wondering|curious)|^(?:just )?(?:curious|wondering|not sure|want to know)|i['’]?m (?:wondering|curious|not sure)|i am (?:wondering|curious|not sure)|i(?: want|['’]d like| would like) to (?:know|understand)",
  zh:
    "什麼|甚麼|啥|如何|怎麼|怎樣|為何|哪裡|哪個|哪些|哪邊|哪兒|哪一|哪[種天位年]|在哪|咋|多少|多久|幾時|(?<!任)何[時處]|有何|幹嘛|[有要共第]幾|誰|是否|能否|可否|有沒有|(?<![所沒])有無(?!效|法|限)|" +
    "可不可以|想要?(?:了解|知道|問|理解|搞懂|弄清)|請問|請教|不太?(?:確定|清楚|明白|懂)|好奇(?!怪)",
}

export const throwAway: Words = {
  en: "hello[ ,_-]{0,2}world|poc|proof[ -]of[ -]concept|prototyp(?:es?|ing)|scaffold(?:s|ing)?|boilerplate|(?<!loading )skeleton(?! (?:loader|screen|state))|scratch (?:script|file|pad|project)|toy (?:project|app|program)|practi[cs]ing|playground|tutorial|(?:simple|quick|basic|minimal|small|toy) (?:[\\w.-]{1,20} ){0,3}demo|(?:simple|quick|basic|minimal|small|toy) (?:\\w{1,20} )?(?:example|sample)|throw-?away|practice (?:piece|project|app|exercise|program)|for practice|kata",
  zh: "(?:簡單|簡易|最小|小)的? ?(?:[\\w.-]{1,20} ?)?(?:demo|範例|示例|例子|示範|演示)|[做寫來]一?個 ?demo|簡單試試|學習用|概念驗證|原型|雛形|腳手架|鷹架|樣板|練習|練手|(?<![測調])試[做作]|教學|教程|玩具",
}

export const exploring: Words = {
  en: "(?:take|have) a (?:quick )?(?:look|peek)|go over|look(?:ing)? (?:at|into|through|over)|show me|(?:^|please |just |and )(?:list|show|display|view|check out (?:this|these)|browse|read|inspect|explore|search for|find)|list (?:all|the|every)|tell me|walk me through|explain|describe|summari[sz]e|overview",
  zh: "看一?看|看一?下|幫我看|瞧瞧|查看|查一下|查一?查|^(?:請|幫我)?(?:查詢|顯示|分析)|講一下|講講|說說|查詢一下|檢視|瀏覽|列出|列一下|列舉|說明|解釋|介紹|講解|描述|告訴我|找找|找一下|搜尋一下|搜一下|探索|概覽|總結",
}

export const testFirst: Words = {
  en: "tdd|tests?[ -]first|tests? before (?:the )?(?:code|coding|implement(?:ing|ation))|test[ -]driven|failing tests? first|(?:start|begin) with (?:a |the )?(?:failing )?tests?|red[ -]green[ -]refactor",
  zh: "測試驅動|測試先行|測試優先|先把測試|先[寫補加](?:個|好|一個)?(?:單元|失敗的)?測試",
}

export const testVerbs: Words = {
  en: "write|writing|add|adding|create|generate|cover|improve|increase",
  zh: "寫|加|補|新增|建立|創建|生成",
}
export const testNouns: Words = { en: "tests?|testcases?|test coverage|unittests?|testing|e2e", zh: "測試|單測|測例" }

export const refactoring: Words = {
  en: "refactor(?:s|ed|ing)?|restructur(?:e|ing)|re-?writ(?:e|ing)|rework(?:ing)?|re-?design(?:ing)?|re-?architect|reorgani[sz]e|modulari[sz]e|decouple",
  zh: "重構|重寫|改寫|重新設計|重新架構|改架構|調整架構|重組|解耦",
}

/** These ask for a feature whatever follows. */
export const implementing: Words = {
  en: "implement(?:ing)?|(?<!(?:into|onto|from|on|the) )develop|developing|integrat(?:e|ing)",
  zh: "實作|(?<![其確])實現|串接|對接|(?:整合|集成)(?!測試)|開發一?[個套款]",
}

export const featureVerbs: Words = {
  en: "(?<!(?:the|a|this|my|our) )build(?:ing)?|create|add|make an?|set up|introduce|(?:^|a )new",
  zh: "開發|建立|創建|新增|新建|添加|增加|加入|加上|加一個|加個|打造|搭建|構建|建構|建置|整合|集成|接入|做一個|做個|寫一個|新的",
}
export const featureNouns: Words = {
  en: "features?|functionality|apis?|endpoints?|(?:micro)?services?|servers?|systems?|projects?|modules?|components?|apps?|applications?|pages?|plugins?|databases?|dashboards?|backend|frontend|website|integration",
  zh: "功能|接口|介面|端點|服務|伺服器|系統|專案|項目|模組|模塊|元件|組件|應用|頁面|外掛|插件|資料庫|數據庫|後台|後端|網站|平台",
}

export const smallEdits: Words = {
  en: "typos?|renam(?:e|ing)|misspel(?:t|led|ling)|spelling",
  zh: "錯字|錯別字|拼錯|拼字|拼寫|改名|更名|重新命名|重命名|改叫|(?:名字|名稱|文字|文案|顏色)(?:改|換|調)",
}
export const editVerbs: Words = { en: "change|update|fix|edit|replace|tweak|adjust|correct", zh: "改|換|更新|調整" }
export const editNouns: Words = {
  en: "text|wording|name|label|title|colou?rs?|to (?:red|blue|green|yellow|black|white|gr[ae]y|purple|orange)",
  zh: "文字|文案|[顏紅藍綠黃黑白灰紫橙]色|名字|名稱|措辭",
}

export const faults: Words = {
  en: "fix(?:es|ed|ing)?|bugs?|buggy|bugfix|hotfix|debug(?:ging)?|broken|crash(?:es|ed|ing)?|repair|regression|fails|failing|throws|(?:not|isn['’]?t) working|(?:doesn['’]?t|does not|won['’]?t) work",
  zh: "(?<![裝進])修(?![改飾訂])|除錯|偵錯|調試|壞了|壞掉|出錯|報錯|崩潰|閃退|當機|故障|掛了|掛掉|失敗了|排查|解決.{0,8}(?:錯誤|問題|異常)|不能[用動]|無法|失效|不工作|不 ?work",
}

const simplified =
  "么样为里个边儿种几时干谁没无问请确简单范验证雏脚鹰练习测调试学询检视浏览举说释绍讲诉寻总结驱动优写补败创构设计组实现对开发点务统专项块应页挂资库数据后网错别称颜换红蓝绿黄辞装进饰订侦坏报溃闪当机吗麽爲裏臺瞭处显帮来决异误题"
const traditional =
  "麼樣為裡個邊兒種幾時幹誰沒無問請確簡單範驗證雛腳鷹練習測調試學詢檢視瀏覽舉說釋紹講訴尋總結驅動優寫補敗創構設計組實現對開發點務統專項塊應頁掛資庫數據後網錯別稱顏換紅藍綠黃辭裝進飾訂偵壞報潰閃當機嗎麼為裡台了處顯幫來決異誤題"

/** Converts the characters that these lists use, and no others. */
export const toTraditional = (text: string): string =>
  text.replace(/[\u4e00-\u9fff]/g, (character) => traditional[simplified.indexOf(character)] ?? character)
