// Agents that make changes, by a task or by a run of steps, and that cancel, hang up and retry.
import { setTimeout as delay } from "node:timers/promises";
import { BadReply, RawClient } from "../../tests/e2e/support/raw-client.mjs";

const MAX_ATTEMPTS = 5;
/** Far past every deadline that the run gives the hub. */
const ANSWER_WITHIN_MS = 120_000;

/** The ways in which an agent names its project, in both generations of the protocol. */
export const STYLES = ["argument", "argument", "pinned", "selected"].flatMap((by) =>
  ["legacy", "modern"].map((era) => ({ by, era })),
);

/** The steps that change something, which an engine lists in its `changes`. Each carries a tag to the ledger. */
const CHANGES = {
  bump: (args) => ({ action: "task", task: "bump", args }),
  openLink: ({ tag }) => ({ action: "task", task: "open_link", args: { url: `chaos:${tag}` } }),
  type: ({ tag }) => ({ action: "type", selector: "#note", text: `${tag};`, clear: true }),
  append: ({ tag }) => ({ action: "type", selector: "#note", text: `${tag};` }),
};

/** `call()` makes one call, mostly to the engine `home`, and gives its record. */
export function startAgent({ number, hub, home, engines, style: { by, era }, random }) {
  let client;
  let boundTo;
  /** False while the hub or the project is away. */
  async function bind(project) {
    client?.close();
    const options = { url: hub.url, token: hub.tokens.act, era, name: `agent-${number}` };
    [client, boundTo] = [new RawClient({ ...options, project: by === "pinned" && project }), undefined];
    try {
      await client.connect();
      if (by === "selected" && (await client.call("ui_select_project", { projectId: project })).isError) return false;
    } catch (error) {
      if (error instanceof BadReply) throw error;
      return false;
    }
    boundTo = project;
    return true;
  }

  let made = 0;
  async function call() {
    if (boundTo !== home.id && !(await bind(home.id))) return delay(100);
    const engine = by === "argument" && random.chance(0.01) ? random.pick(engines) : home;
    const project = by === "argument" ? engine.id : undefined;
    const tag = `tag${number}-${++made}`;
    const requestId = random.chance(0.4) ? tag : undefined;
    const isOneTask = engine.changes.includes("bump") && random.chance(0.8);
    const order = isOneTask ? oneTask(tag, random, requestId) : runOfSteps(tag, random, engine);
    const record = { tag, engine: engine.name, project: project ?? boundTo, ...order.facts, attempts: [] };
    for (;;) {
      const attempt = await ask(client, order.tool, { ...order.args, requestId, project }, random);
      record.attempts.push(attempt);
      // Spares a hub that is down, or a project that is away, from being asked in a tight loop.
      if (!attempt.result && !attempt.hungUp) await delay(100);
      const again = attempt.result ? random.chance(0.05) : !attempt.error || random.chance(0.5);
      if (!requestId || !again || record.attempts.length === MAX_ATTEMPTS) return record;
    }
  }
  return { call, close: () => client?.close() };
}

function bumpArgs(tag, random) {
  const ms = random.chance(0.003) ? random.below(2000) : random.chance(0.1) ? random.below(30) : 0;
  return { tag, ms, fails: random.chance(0.02), padding: "x".repeat(random.chance(0.02) ? random.below(200_000) : 0) };
}

/** A project's own task is a tool too, which takes no `requestId`. */
function oneTask(tag, random, requestId) {
  const args = bumpArgs(tag, random);
  const facts = { fails: args.fails };
  if (!requestId && random.chance(0.5)) return { tool: "bump", args, facts };
  return { tool: "run_task", args: { task: "bump", args }, facts };
}

function runOfSteps(tag, random, { target, changes }) {
  const made = Array.from({ length: 2 + random.below(4) }, (_, index) => {
    if (index > 0 && random.chance(0.25)) return { step: { action: "waitFor", selector: ":root" }, facts: {} };
    const [args, kind] = [bumpArgs(`${tag}.${index}`, random), random.pick(changes)];
    const facts = kind === "bump" ? { tag: args.tag, fails: args.fails, isBump: true } : { tag: args.tag };
    return { step: CHANGES[kind](args), facts };
  });
  const args = { target, steps: made.map(({ step }) => step) };
  return { tool: "ui_interact", args, facts: { steps: made.map(({ facts }) => facts) } };
}

async function ask(client, tool, args, random) {
  const attempt = { started: Date.now() };
  let request = client.start(tool, args);
  function interrupt(how) {
    attempt.cancelled = how === "cancel";
    attempt.hungUp = how === "hangUp" || client.era === "modern";
    request[how]();
  }
  const timers = [setTimeout(() => giveUp(), ANSWER_WITHIN_MS)];
  function giveUp() {
    attempt.broken = "the hub never answered";
    request.hangUp();
  }
  if (random.chance(0.06)) timers.push(setTimeout(interrupt, random.below(8), random.pick(["cancel", "hangUp"])));

  try {
    while (!attempt.result && !attempt.error) {
      const { isError, text } = await request.result;
      const reply = isError ? undefined : JSON.parse(text);
      if (isError) attempt.error = text;
      else if (reply.state === "running") request = client.start("job_result", { jobId: reply.jobId });
      else attempt.result = { project: reply.project, result: reply.result, steps: reply.steps };
    }
  } catch (error) {
    if (error instanceof BadReply || error instanceof SyntaxError) attempt.broken = error.message;
    if (!attempt.broken) Object.assign(attempt, { transport: error.message, dialled: error.dialled });
  }
  timers.forEach(clearTimeout);
  return { ...attempt, ended: Date.now() };
}
