import type { Localised } from "../../../base/text/Language.js"
import type { PipelineId, Stage } from "../../routing/Pipeline.js"
import type { StageName } from "../Stage.js"

export interface Brief {
  readonly task: string
  /** What counts as a pass. */
  readonly pass: string
  /** What to show. A receipt takes its place where there can be one. */
  readonly show: string
}

const briefs: Readonly<Record<Stage, Localised<Brief>>> = {
  PLAN: {
    en: {
      task: "Read the code that the request touches. State the goal, what is out of scope, the steps in order and the risks. Change no code yet.",
      pass: "each requirement has a step and a way to check it, and no open question could change the approach.",
      show: "the steps, the acceptance checks and your assumptions.",
    },
    zh: {
      task: "先讀需求會碰到的程式碼，寫下目標、不做的部分、步驟順序與風險。先不要改程式。",
      pass: "每項需求都有對應的步驟與驗收方式，且沒有會改變做法的未決問題。",
      show: "步驟、驗收條件與你的假設。",
    },
  },
  ARCH: {
    en: {
      task: "Decide the modules, interfaces, data and error handling. Reuse the project's own patterns, and take the smallest design that meets the plan.",
      pass: "every step of the plan has a home, and existing callers and stored data keep working.",
      show: "the files and signatures to add or change, and the alternative that you turned down, with why.",
    },
    zh: {
      task: "決定模組、介面、資料與錯誤處理。沿用專案既有的做法，選擇能滿足計畫的最小設計。",
      pass: "計畫的每一步都有歸屬，既有的呼叫端與已存的資料不受影響。",
      show: "要新增或修改的檔案與函式簽章，以及被你否決的方案和原因。",
    },
  },
  DESIGN: {
    en: {
      task: "Decide what the user will see, with the project's own components and tokens: layout, wording, and the empty, loading and error states.",
      pass: "each state that the change touches is settled for narrow screens, keyboard use and contrast.",
      show: "a short sketch or list of the screens and states.",
    },
    zh: {
      task: "用專案既有的元件與樣式，決定使用者會看到什麼：版面、文案，以及空白、載入中與錯誤狀態。",
      pass: "受影響的每種狀態都已考慮窄螢幕、鍵盤操作與對比度。",
      show: "畫面與狀態的簡短草圖或清單。",
    },
  },
  DEV: {
    en: {
      task: "Make the change, in the project's style and no larger than the request. For a bug, reproduce it and mend the cause.",
      pass: "the request is met in full, with no stub left, and the project still builds.",
      show: "the files changed and what you ran.",
    },
    zh: {
      task: "依專案風格完成修改，範圍不超出需求。若是 bug，先重現，再修根本原因。",
      pass: "需求完整實現，沒有留下空殼，專案仍可建置。",
      show: "改了哪些檔案、執行了什麼。",
    },
  },
  REVIEW: {
    en: {
      task: "Read the whole change, or the code that the user named, as its reviewer: wrong logic, missed callers, edge cases, error paths, needless complexity. Change nothing now.",
      pass: "nothing but taste would change before a merge.",
      show: "each finding with its file and line, or what you checked.",
    },
    zh: {
      task: "以審查者的角度讀完整個變更（或使用者指定的程式碼）：邏輯錯誤、漏改的呼叫端、邊界情況、錯誤處理、不必要的複雜度。這個階段不要修改。",
      pass: "沒有合併前非改不可的問題；風格偏好不算。",
      show: "每項問題的檔案、行號與後果，由重到輕；沒有問題就說明查了什麼。",
    },
  },
  TEST: {
    en: {
      task: "Add or update tests that would fail without the change. Never weaken a test.",
      pass: "the project's tests pass.",
      show: "the commands that you ran and their results. With no test set-up, run the changed code itself.",
    },
    zh: {
      task: "新增或更新「少了這次修改就會失敗」的測試。不可放寬既有測試。",
      pass: "專案的測試全部通過。",
      show: "執行的指令與結果。沒有測試環境時，直接執行改過的程式。",
    },
  },
  QA: {
    en: {
      task: "Use the running product as its user would: the main path, bad input, a narrow screen, the keyboard, and what stands next to the change.",
      pass: "it looks and behaves as asked, and nothing near it broke.",
      show: "what you tried and saw, with screenshots where you can, and what you could not try.",
    },
    zh: {
      task: "像使用者一樣操作執行中的產品：主要流程、錯誤輸入、窄螢幕、鍵盤操作，以及變更周邊的功能。",
      pass: "外觀與行為符合需求，周邊沒有被弄壞。",
      show: "試了什麼、看到什麼（可以的話附截圖），以及無法試的部分。",
    },
  },
  E2E: {
    en: {
      task: "Drive the new flow from the interface down to the stored data, with real parts. Keep it as an end-to-end test where the project has those.",
      pass: "the main flow and one failing path both work from a clean start.",
      show: "the command and its result.",
    },
    zh: {
      task: "用真實元件從介面一路操作到資料儲存。專案若有端對端測試，就把這個流程加進去。",
      pass: "從乾淨的狀態開始，主要流程與一條失敗路徑都正確。",
      show: "執行的指令與結果。",
    },
  },
  DOCS: {
    en: {
      task: "Write the documents that were asked for, and rewrite whatever the change outdates. Describe what is true now, and change no behaviour.",
      pass: "each statement, command and link agrees with the code.",
      show: "the files changed and how you checked them.",
    },
    zh: {
      task: "撰寫被要求的文件，並改寫因這次變更而過時的內容。只描述現況，不改變程式行為。",
      pass: "每段敘述、指令與連結都與程式碼一致。",
      show: "改了哪些檔案、如何核對。",
    },
  },
  VERIFY: {
    en: {
      task: "Run the new tests and the whole suite, and check that no test was weakened to get there.",
      pass: "the tests that failed at first now pass, and so do the rest.",
      show: "the commands and their results.",
    },
    zh: {
      task: "執行新測試與完整的測試套件，並確認沒有為了通過而放寬測試。",
      pass: "一開始失敗的測試現在通過，其餘測試也都通過。",
      show: "執行的指令與結果。",
    },
  },
}

const byName: Readonly<Record<StageName, Localised<Brief>>> = briefs

const variants: { readonly [Id in PipelineId]?: { readonly [stage: StageName]: Localised<Brief> } } = {
  "test-first": {
    TEST: {
      en: {
        task: "Write the tests for the wanted behaviour first, edge cases too, and run them. Write no implementation yet.",
        pass: "the new tests fail as they should: for the missing behaviour, not for a typo or a bad set-up.",
        show: "the tests and their failing output.",
      },
      zh: {
        task: "先為期望的行為（含邊界情況）寫測試並執行。先不要寫實作。",
        pass: "新測試如預期失敗：原因是功能還不存在，而不是筆誤或環境問題。",
        show: "測試內容與失敗的輸出。",
      },
    },
    DEV: {
      en: {
        task: "Write the least code that makes the new tests pass, then tidy it. Leave the tests as they are.",
        pass: "the new tests pass, with no special case made for them.",
        show: "the files changed and the tests' output.",
      },
      zh: {
        task: "用最少的程式碼讓新測試通過，再加以整理。不要改動測試。",
        pass: "新測試通過，且沒有為測試寫特例。",
        show: "改了哪些檔案與測試的輸出。",
      },
    },
  },
  security: {
    DEV: {
      en: {
        task: "Trace the security hole from the untrusted input to where it does harm, and close it there with a proven mechanism. Mend the same pattern elsewhere, and deny by default.",
        pass: "the whole kind of attack is closed, not one payload. Any exposed secret is named for rotation, never printed.",
        show: "the attack's path, the fix, and the other places that you checked.",
      },
      zh: {
        task: "從不受信任的輸入追到造成危害的位置，用成熟的機制在那裡堵住安全漏洞。同樣的寫法一併修正，預設一律拒絕。",
        pass: "擋住的是整類攻擊，而非單一 payload。外洩的金鑰要指出需輪替，但不可印出。",
        show: "攻擊路徑、修法，以及另外檢查過的位置。",
      },
    },
    REVIEW: {
      en: {
        task: "Review the change for security, as an attacker would: other encodings and entry points, missing access checks, injection, and leaks through errors or logs. Change nothing now.",
        pass: "you find no way around the fix, and no new hole.",
        show: "each bypass that you considered, and each finding with its file, line and severity.",
      },
      zh: {
        task: "以攻擊者的角度做安全審查：其他編碼與入口、缺少的權限檢查、注入，以及經由錯誤訊息或日誌的外洩。這個階段不要修改。",
        pass: "找不到繞過修補的方法，也沒有新的漏洞。",
        show: "考慮過的繞過方式，以及每項問題的檔案、行號與嚴重程度。",
      },
    },
    TEST: {
      en: {
        task: "Add security regression tests that replay the attack and its variants against the local code, and one for rightful use. Run the whole suite.",
        pass: "the attacks fail, rightful use works, and the suite passes.",
        show: "the commands and their results.",
      },
      zh: {
        task: "新增安全回歸測試，在本機程式上重現攻擊及其變形，並涵蓋正常使用。執行完整的測試套件。",
        pass: "攻擊失敗、正常使用不受影響，且測試全數通過。",
        show: "執行的指令與結果。",
      },
    },
  },
}

/** Whether the pipeline gives the stage a meaning of its own, as tests that must fail in `test-first`. */
export const isVariant = (pipeline: PipelineId, stage: StageName): boolean => variants[pipeline]?.[stage] !== undefined

/** Undefined for a team's own stage. */
export const builtInBrief = (pipeline: PipelineId, stage: StageName): Localised<Brief> | undefined =>
  variants[pipeline]?.[stage] ?? byName[stage]
