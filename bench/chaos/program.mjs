// An engine that is a program of its own: how it is found, and the faults that befall its process.
import { until } from "../../tests/e2e/support/process.mjs";
import { lasting } from "./line.mjs";

const ALARMS = /^.*(panicked|SCRIPT ERROR|Unhandled exception).*\n.*/gim;

/** `launch` gives a running process, and is called again after each end. */
export async function keepRunning(launch) {
  const lives = [await launch()];
  const signal = (name) => () => lives.at(-1).child.kill(name);
  /** `end` resolves once the process has gone. */
  const restart = (end) => async () => {
    await end(lives.at(-1));
    lives.push(await launch());
  };
  return {
    restart,
    process: () => lives.at(-1),
    faults: {
      freezes: lasting(signal("SIGSTOP"), signal("SIGCONT")),
      crashes: restart((running) => running.stop("SIGKILL")),
    },
    log: () => lives.map(({ stdout, stderr }) => stdout + stderr).join(""),
  };
}

export const alarmsIn = (log) => log.match(ALARMS) ?? [];

/** Waits until the project of this name has joined. */
export async function idOf(hub, name) {
  const client = await hub.client();
  const listed = async () => (await client.json("ui_list_projects")).projects.find((each) => each.name === name);
  const { id } = await until(listed, `${name} to join`);
  await client.close();
  return id;
}
