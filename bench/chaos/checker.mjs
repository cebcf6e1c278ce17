// Compares what the agents were told with what the engines did.

/** A run of steps could not take its first look at its target. */
const NOT_OPENED = ["device_unreachable", "driver_error", "stale_target"];
/** These promise that the request ran nothing, and never will. */
const DID_NOT_RUN = ["expired", "overloaded", "project_gone", "unknown_project", "unknown_tool", ...NOT_OPENED];
/** These may come before a request id is used up, so that a later attempt with it still runs. */
const NOT_ACCEPTED = ["project_gone", "unknown_project"];
const MAY_HAVE_RUN = ["outcome_unknown", "timeout", "unknown_job"];

/**
 * `calls` are `{ tag, engine, project, fails, attempts }`. An attempt is one request, or one job followed to its end:
 * `{ started, ended, cancelled, hungUp }` with `result`, `error` (a tool error's text), `transport` and `dialled`, or `broken`.
 * A run of steps has `steps` in place of `fails`: `{ tag, fails, isBump }` for each that changes something, and `{}` for the others.
 * `runs` are `{ tag, engine, project, counter, time }`, as the engines noted them, and `outages` are `{ from, to }`.
 * Returns `{ rule, engine, call }` for each rule that a call breaks.
 */
export function check({ calls, runs, outages }) {
  const runsByTag = Map.groupBy(runs, ({ tag }) => tag);
  const violations = [];
  for (const call of calls) {
    const ranEach = (call.steps ?? [call]).map(({ tag }) => runsByTag.get(tag) ?? []);
    const ran = ranEach.flat();
    for (const { tag } of ran) runsByTag.delete(tag);
    const firstRuns = ranEach.map(([first]) => first);
    const rules = [
      ranEach.some(({ length }) => length > 1) && "ran twice",
      ran.some(({ project }) => project !== call.project) && "reached the wrong project",
      call.steps && isOutOfTurn(call.steps, firstRuns) && "ran a step out of turn",
      ...call.attempts.map((attempt, index) =>
        call.steps && (attempt.result || stopOf(attempt))
          ? judgeSteps(call, attempt, firstRuns)
          : judge(call, attempt, index, ran[0], outages),
      ),
    ];
    violations.push(...rules.filter(Boolean).map((rule) => ({ rule, engine: call.engine, call, ran })));
  }
  const unasked = runsByTag.values().map((ran) => ({ rule: "ran unasked", engine: ran[0].engine, ran }));
  return [...violations, ...unasked];
}

/** How an attempt ended, in a word. */
export function ending({ result, error, transport, hungUp }) {
  if (result) return "result";
  if (error) return error.split(":")[0];
  if (transport) return hungUp ? "client hung up" : "hub was down";
  return "no answer";
}

/** How an attempt at a run of steps ended, in a few words. */
export function endingOfSteps(attempt) {
  const stop = stopOf(attempt);
  if (!stop) return attempt.result ? "all ran" : "no report of steps";
  return stop.isUnknown ? "stopped at an unknown step" : "stopped at a known step";
}

/** What an error says of its run: the step that it stopped at, and whether that step's effect is unknown. */
function stopOf({ error = "" }) {
  const at = /^\w+: steps\[(\d+)]: /.exec(error)?.[1];
  return at && { at: Number(at), isUnknown: error.includes(`Whether steps[${at}] took effect is unknown`) };
}

/** A step ran before an earlier one, without it, or after it had failed. */
function isOutOfTurn(steps, runs) {
  const follows = (run, at) => !steps[at].tag || (!steps[at].fails && runs[at]?.counter < run.counter);
  return runs.some((run, index) => run && !steps.slice(0, index).every((_, at) => follows(run, at)));
}

const isResultOf = (run, result) => result?.tag === run.tag && result.counter === run.counter;

function judgeSteps({ steps, project }, attempt, runs) {
  const { at, isUnknown } = stopOf(attempt) ?? { at: steps.length };
  if (steps.slice(0, at).some(({ tag, fails }, index) => tag && (fails || !runs[index]))) return "got a false result";
  if (attempt.result) {
    const told = attempt.result.steps;
    const isTrue = ({ isBump }, index) => !isBump || isResultOf(runs[index], told[index].result);
    return (
      !(told.length === at && steps.every(isTrue) && attempt.result.project?.id === project) && "got a false result"
    );
  }
  const hasFailed = ending(attempt) === "task_failed";
  if (hasFailed && !(steps[at].fails && runs[at])) return "got a false result";
  if (runs.slice(hasFailed || isUnknown ? at + 1 : at).some(Boolean)) return "ran, though told that it had not";
  const namesTheRest = at === steps.length - 1 || attempt.error.includes(`steps[${steps.length - 1}] did not run`);
  return !namesTheRest && "was not told which steps did not run";
}

function judge(call, attempt, index, run, outages) {
  if (attempt.transport) {
    // Where a killed hub's last packet was lost, an idle socket learns of the kill only when it is next used.
    const down = outages.some(({ from, to }) => from <= attempt.ended && (attempt.dialled ?? attempt.started) <= to);
    return !attempt.hungUp && !down && "lost its connection for no reason";
  }
  if (attempt.result) {
    const { project, result } = attempt.result;
    const isTrue = run && !call.fails && isResultOf(run, result);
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
