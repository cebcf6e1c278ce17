// `uihub attach` and the real Appium server, with a simulated Android device that keeps the ledger.
import { installed, startAppium } from "../../../tests/conformance/appium/appium.mjs";
import { Device } from "../../../tests/conformance/appium/simulator/device.mjs";
import { Refusal } from "../../../tests/conformance/appium/simulator/refusal.mjs";
import { attach, attachArguments } from "../../../tests/conformance/appium/start.mjs";
import { ledgerInMemory } from "../ledger.mjs";
import { lasting, startLine } from "../line.mjs";
import { keepRunning } from "../program.mjs";

export const install = () => installed(3);

class NotingDevice extends Device {
  ledger = ledgerInMemory();
  losesNextReply = false;

  setValue(text, field) {
    super.setValue(text, field);
    this.#note(text.replace(/;$/, ""));
  }

  execute(script, args) {
    const value = super.execute(script, args);
    if (script === "mobile: deepLink") this.#note(args[0].url.replace("chaos:", ""));
    return value;
  }

  #note(tag) {
    this.ledger.note(tag, this.project);
    if (!this.losesNextReply) return;
    this.losesNextReply = false;
    throw new Refusal("UnknownError", "Could not proxy command to the remote server. Original error: socket hang up");
  }
}

export async function start(t, { name, ...options }) {
  const [line, appium] = [await startLine(t, options), await startAppium({ t, platforms: ["android"] })];
  const device = appium.plug(new NotingDevice("android"));
  const args = [...attachArguments({ url: appium.url, device, name }), "--command-timeout", "2s"];
  const program = await keepRunning(() => attach({ t, hub: options.hub, args, env: line.env }));
  device.project = program.process().project;

  let hang;
  device.before = () => hang?.promise;
  const faults = {
    ...line.faults,
    ...program.faults,
    quits: program.restart((attached) => attached.stop()),
    "device hangs": lasting(
      () => (hang = Promise.withResolvers()),
      () => hang.resolve(),
    ),
    "device loses a reply": () => (device.losesNextReply = true),
    "device's server dies": () => (device.hasDeadServer = true),
    async "Appium crashes"() {
      await appium.process.stop("SIGKILL");
      await appium.launch();
    },
  };
  const { project: id, ledger } = device;
  // A device does one thing at a time, so with more agents most steps would expire as they waited.
  return { id, mostAgents: 2, changes: ["openLink", "type"], faults, runs: ledger.runs, log: program.log };
}
