// The real Appium server on a loopback port, with our simulated drivers and no others.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { reservePort } from "../../e2e/support/ports.mjs";
import { start, temporaryFolder, until } from "../../e2e/support/process.mjs";
import { serveDevices } from "./simulator/device-server.mjs";

export const VERSIONS = [3, 4];
const DRIVERS = {
  android: { driverName: "uiautomator2", automationName: "UiAutomator2", platformNames: ["Android"] },
  ios: { driverName: "xcuitest", automationName: "XCUITest", platformNames: ["iOS"] },
  macos: { driverName: "mac2", automationName: "Mac2", platformNames: ["Mac"] },
};

/** `scripts/test` installs both ahead of the tests. */
export function installed(version) {
  const folder = join(import.meta.dirname, `server-${version}`);
  if (!existsSync(join(folder, "node_modules/.package-lock.json")))
    execFileSync("npm", ["ci", "--loglevel=error"], { cwd: folder, stdio: ["ignore", "ignore", "inherit"] });
  return join(folder, "node_modules/appium");
}

/** An APPIUM_HOME. Each driver in it imports the base class of the server that loads it. */
function homeWith(appium, platforms) {
  const home = temporaryFolder();
  mkdirSync(join(home, "node_modules"));
  symlinkSync(appium, join(home, "node_modules/appium"), "junction");
  for (const platform of platforms) {
    const folder = join(home, "node_modules", `simulated-${platform}`);
    const manifest = {
      name: `simulated-${platform}`,
      version: "1.0.0",
      type: "module",
      main: "index.js",
      peerDependencies: { appium: ">=3" },
      appium: { ...DRIVERS[platform], mainClass: "Driver" },
    };
    const source = `import * as base from "appium/driver.js";
      import { driverClass } from "${pathToFileURL(join(import.meta.dirname, "simulator/driver.mjs"))}";
      export const Driver = driverClass(base);`;
    mkdirSync(folder);
    writeFileSync(join(folder, "package.json"), JSON.stringify(manifest));
    writeFileSync(join(folder, "index.js"), source);
  }
  return home;
}

/** `plug(device)` connects a simulated device. The devices live in this process, so they outlast a restart. */
export async function startAppium({ t, version = 3, platforms = Object.keys(DRIVERS) } = {}) {
  const folder = installed(version);
  const [port, devices] = [await reservePort(), await serveDevices()];
  const env = { APPIUM_HOME: homeWith(folder, platforms), SIMULATED_DEVICES: devices.url };
  const appium = {
    url: `http://127.0.0.1:${port}`,
    plug: devices.plug,
    /** The capabilities of each session that reached a driver. */
    sessionsAskedFor: devices.sessionsAskedFor,
    async launch() {
      const args = [join(folder, "index.js"), "server", "--address", "127.0.0.1", "--port", String(port)];
      appium.process = start(process.execPath, [...args, "--log-no-colors"], { env });
      await appium.process.printed(/listener started/);
      await until(async () => (await fetch(`${appium.url}/status`)).ok);
    },
    async stop() {
      await appium.process.stop("SIGKILL");
      devices.close();
    },
  };
  t?.after(() => appium.stop());
  await appium.launch();
  return appium;
}
