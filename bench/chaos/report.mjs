// What a run came to for each engine, and what it has not yet put to the test.
import { ending, endingOfSteps } from "./checker.mjs";
import { PLANTED } from "./line.mjs";

const of = ({ name }, records) => records.filter(({ engine }) => engine === name);
export const hasResult = ({ attempts }) => attempts.some(({ result }) => result);

/** A run with one of these sentences proves too little, however few promises it broke. */
export function gapsIn({ engines, calls, outages, judge }, { sabotage, leastResults }) {
  const violations = sabotage ? judge() : [];
  const gapsOf = (engine) => {
    const results = of(engine, calls).filter(hasResult);
    const found = new Set(of(engine, violations).map(({ rule }) => rule));
    if (sabotage) return PLANTED.filter((rule) => !found.has(rule)).map((rule) => `had no call found that ${rule}`);
    const spared = Object.keys(engine.faults).filter((fault) => !engine.suffered.includes(fault));
    return [
      results.length < leastResults && `gave ${results.length} results, and ${leastResults} are needed`,
      !results.some(({ steps }) => steps) && "finished no run of steps",
      ...spared.map((fault) => `never had the fault "${fault}"`),
    ].filter(Boolean);
  };
  const gaps = engines.flatMap((engine) => gapsOf(engine).map((gap) => `${engine.name} ${gap}.`));
  return sabotage || outages.length > 0 ? gaps : [...gaps, "The hub was never killed."];
}

/** The engines that have given no result to a call that began after this time. */
export function unrecovered(engines, calls, time) {
  const later = calls.filter((call) => call.attempts[0].started > time && hasResult(call));
  return engines.filter((engine) => of(engine, later).length === 0);
}

export function summarise({ engines, calls, outages, violations }) {
  const figuresOf = (engine) => {
    const own = of(engine, calls);
    return {
      calls: own.length,
      runs: engine.runs().length,
      faults: engine.suffered.length,
      endings: tally(own.flatMap(({ attempts }) => attempts.map(ending))),
      stepRuns: tally(own.flatMap(({ steps, attempts }) => (steps ? attempts.map(endingOfSteps) : []))),
      violations: tally(of(engine, violations).map(({ rule }) => rule)),
    };
  };
  const byEngine = Object.fromEntries(engines.map((engine) => [engine.name, figuresOf(engine)]));
  return { calls: calls.length, hubKills: outages.length, engines: byEngine };
}

function tally(words) {
  const groups = Map.groupBy(words.toSorted(), (word) => word);
  return Object.fromEntries([...groups].map(([word, { length }]) => [word, length]));
}
