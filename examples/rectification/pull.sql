-- Source B with its previous turns:
--   turnout data pull pull.sql --study study.yaml --labels old.jsonl
WITH turns AS (
  -- LAG() runs over whole cases, before any filter, so a sampled turn still gets the turn that really came before it.
  SELECT
    t.*,
    LAG(t.id) OVER in_case AS previous_turn_id,
    LAG(json_build_object('assistant_message', t.assistant_message, 'user_message', t.user_message)) OVER in_case AS previous_turn
  FROM agentic_rectification_turns t
  WINDOW in_case AS (PARTITION BY t.case_id ORDER BY t.created_at, t.id)
)
SELECT
  case_id,
  id AS turn_id,
  created_at,
  CASE
    WHEN current_question IS NULL THEN 'no_focus'
    WHEN expected_answer_schema ? 'options' THEN 'choice'
    ELSE 'collect'
  END AS layer,
  current_question,
  expected_answer_schema -> 'options' AS options,
  user_message,
  assistant_message,
  case_status,
  runtime_intent,
  previous_turn_id,
  previous_turn
FROM turns
WHERE btrim(user_message) <> '' -- Filter or sample here, and nowhere above.
ORDER BY case_id, created_at, turn_id;
