// Compares what the agents were told with what the engines did.

/** These promise that the request ran nothing, and never will. */
const DID_NOT_RUN = ["expired", "overloaded", "project_gone", "unknown_project"];
/** These may come before a request id is used up, so that a later attempt with it still runs. */
const NOT_ACCEPTED = ["project_gone", "unknown_project"];
const MAY_HAVE_RUN = ["outcome_unknown", "timeout", "unknown_job"];

/**
 * `calls` are `{ tag, project, fails, attempts }`. An attempt is one request, or one job followed to its end:
 * `{ started, ended, cancelled, hungUp }` with `result`, `error` (a tool error's text), `transport` and `dialled`, or `broken`.
 * `runs` are `{ tag, project, counter, time }`, as the engines noted them, and `outages` are `{ from, to }`.
 * Returns `{ rule, call }` for each rule that a call breaks.
 */
export function check({ calls, runs, outages }) {
  const runsByTag = Map.groupBy(runs, ({ tag }) => tag);
  const violations = [];
  for (const call of calls) {
    const ran = runsByTag.get(call.tag) ?? [];
    runsByTag.delete(call.tag);
    const rules = [
      ran.length > 1 && "ran twice",
      ran.some(({ project }) => project !== call.project) && "reached the wrong project",
      ...call.attempts.map((attempt, index) => judge(call, attempt, index, ran[0], outages)),
    ];
    violations.push(...rules.filter(Boolean).map((rule) => ({ rule, call, ran })));
  }
  return [...violations, ...runsByTag.values().map((ran) => ({ rule: "ran unasked", ran }))];
}

/** How an attempt ended, in a word. */
export function ending({ result, error, transport, hungUp }) {
  if (result) return "result";
  if (error) return error.split(":")[0];
  if (transport) return hungUp ? "client hung up" : "hub was down";
  return "no answer";
}

function judge(call, attempt, index, run, outages) {
  if (attempt.transport) {
    // Where a killed hub's last packet was lost, an idle socket learns of the kill only when it is next used.
    const down = outages.some(({ from, to }) => from <= attempt.ended && (attempt.dialled ?? attempt.started) <= to);
    return !attempt.hungUp && !down && "lost its connection for no reason";
  }
  if (attempt.result) {
    const { project, result } = attempt.result;
    const isTrue = run && !call.fails && result?.tag === call.tag && result.counter === run.counter;
    return !(isTrue && project?.id === run.project) && "got a false result";
  }
  if (!attempt.error) return "got no answer";

  const code = ending(attempt);
  if (code === "task_failed") return !(run && call.fails && attempt.error.includes(call.tag)) && "got a false result";
  if (code === "cancelled") return !attempt.cancelled && "was cancelled unasked";
  if (DID_NOT_RUN.includes(code)) {
    const retried = NOT_ACCEPTED.includes(code) && index < call.attempts.length - 1;
    return run && !(retried && run.time >= attempt.started) && "ran, though told that it had not";
  }
  return !MAY_HAVE_RUN.includes(code) && "got an unexpected error";
}
