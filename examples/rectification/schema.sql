-- The table that pull.sql reads, with a few made-up turns to try it on:
--   psql "$DATABASE_URL" -f schema.sql
CREATE TABLE agentic_rectification_turns (
  id uuid PRIMARY KEY DEFAULT gen_random_uuid(),
  case_id uuid NOT NULL,
  created_at timestamptz NOT NULL DEFAULT now(),
  user_message text,             -- null where the assistant opens the case
  assistant_message text,        -- the reply that followed
  case_status text NOT NULL,
  current_question text,         -- the question that was open when the user wrote
  expected_answer_schema jsonb,  -- {"options": [...]} for a choice
  runtime_intent text            -- what production's classifier answered
);

CREATE INDEX ON agentic_rectification_turns (case_id, created_at);

INSERT INTO agentic_rectification_turns
  (case_id, created_at, user_message, assistant_message, case_status, current_question, expected_answer_schema, runtime_intent)
VALUES
  (md5('first')::uuid, '2026-09-20 10:00:00+08', NULL, '请说一件记得时间的大事。', 'collecting', NULL, NULL, NULL),
  (md5('first')::uuid, '2026-09-20 10:01:00.000001+08', '2016年夏天开始上班', '记下了。2019年前后搬过家吗？', 'collecting', '请说一件记得时间的大事。', NULL, 'answer_current_focus'),
  (md5('first')::uuid, '2026-09-20 10:01:00.000002+08', '没搬过', '好的，可以先比较一轮了。', 'collecting', '2019年前后搬过家吗？', '{"options": ["是", "不是", "记不清"]}', 'answer_current_focus'),
  (md5('first')::uuid, '2026-09-20 10:03:00+08', '嗯', '还想补充什么吗？', 'comparing', NULL, NULL, 'answer_current_focus'),
  (md5('second')::uuid, '2026-09-21 21:00:00+08', '现在算到哪一步了？', '还差两件事。请说一件记得时间的大事。', 'collecting', NULL, NULL, 'ask_about_result'),
  (md5('second')::uuid, '2026-09-21 21:02:00+08', '今天先到这里吧', '好的，随时可以继续。', 'collecting', '请说一件记得时间的大事。', NULL, 'stop');
