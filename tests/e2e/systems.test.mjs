// What goes differently on Windows and macOS: paths, the state folder and git.
import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { flowFolder, testFlows } from "./support/flows.mjs";
import { binary, connectClient, run, startHub, temporaryFolder, until } from "./support/hub.mjs";
import { startMonoHost } from "./support/mono.mjs";
import { project, uxml } from "./support/screens.mjs";

const onWindows = process.platform === "win32";

test("a path under a Windows root is the project's in any letter case, and one under a Linux root is not", async (t) => {
  const hub = await startHub({ t });
  const client = await hub.client();
  const catalog = { hash: "1", stylesheets: ["Assets/A.uss"] };
  for (const [root, path, expected] of [
    ["C:/Users/Åda/Shop", String.raw`c:\users\åda\shop\Assets\A.uss`, "Assets/A.uss"],
    ["C:/Shop", String.raw`\\?\C:\Shop\Assets\A.uss`, "Assets/A.uss"],
    [String.raw`\\?\UNC\server\share\Shop`, String.raw`\\SERVER\share\Shop\Assets\A.uss`, "Assets/A.uss"],
    ["C:/Shop", String.raw`c:\Shopping\Assets\A.uss`, "outside_project"],
    ["/home/ada/Shop", "/home/ada/shop/Assets/A.uss", "outside_project"],
  ]) {
    let asked;
    const methods = { "ui.reload": ({ paths }) => (([asked] = paths), { paths, catalog }) };
    const { id } = await hub.engine({ methods, project: { path: root } });
    const { text } = await client.call("ui_reload", { project: id, paths: [path] });
    assert.equal(asked ?? text.split(":")[0], expected, path);
  }
});

test("a project that was opened through a link takes paths through it, and resolved ones", async (t) => {
  const [folder, link] = [project({ "A.uxml": uxml("<Label text='Hi' />") }), join(temporaryFolder(), "link")];
  symlinkSync(folder, link, "junction");
  const client = await (await startHub({ t, headless: [link] })).client();
  for (const root of [link, realpathSync.native(folder)]) {
    const path = join(root, "A.uxml");
    assert.equal((await client.json("ui_inspect", { target: path, format: "json" })).target, "A.uxml");
    assert.equal((await client.json("ui_reload", { paths: [path] })).reloaded, 1);
  }
});

test("a message names a resolved folder as a shell takes it", async () => {
  const folder = project({ "Assets/A.uxml": uxml(""), "ProjectSettings/ProjectVersion.txt": "" });
  const { stderr } = await run(binary, ["check", join(folder, "Assets"), "--state-dir", temporaryFolder()]);
  assert.equal(/Open (.*) instead/.exec(stderr)[1], realpathSync.native(folder));
});

test("a filter chooses flows by a path with either kind of slash", async () => {
  const flow = ["target: A.uxml", "steps:", "  - expect: { selector: Label, text: Hi }"];
  const folder = flowFolder({
    "A.uxml": uxml("<Label text='Hi' />"),
    "shop/buy.flow.yaml": flow,
    "buy.flow.yaml": flow,
  });
  for (const filter of ["shop/buy", String.raw`shop\buy`]) {
    const { stdout } = await testFlows(folder, [".", "--headless", ".", "--filter", filter]);
    assert.match(stdout, /^1 passed/m, filter);
  }
});

test("a hub that a bridge started stops though its settings name a headless project", async () => {
  const stateDir = temporaryFolder();
  writeFileSync(join(stateDir, "uihub.toml"), `headless = [${JSON.stringify(project({ "A.uxml": uxml("") }))}]`);
  const client = await connectClient({ transport: "stdio", env: { UIHUB_STATE_DIR: stateDir, UIHUB_PORT: "0" } });
  await until(async () => (await client.json("ui_list_projects")).total === 1);
  await client.close();
  await until(() => readFileSync(join(stateDir, "hub.log"), "utf8").includes("the hub has stopped"));
});

/** As macOS has it without developer tools. `runs()` gives the folders in which it was started. */
function stubOfGit() {
  const folder = temporaryFolder();
  // scripts/mono-host needs the real one for other commands.
  const others = `case "$*" in *--porcelain=v2*) ;; *) PATH="${process.env.PATH}" exec git "$@" ;; esac`;
  const script = `#!/bin/sh\n${others}\npwd -P >>"${folder}/runs"\necho "No developer tools were found." >&2\nexit 1\n`;
  writeFileSync(join(folder, "git"), script, { mode: 0o755 });
  writeFileSync(join(folder, "runs"), "");
  const runs = () => readFileSync(join(folder, "runs"), "utf8").split("\n").filter(Boolean);
  return { env: { PATH: folder + delimiter + process.env.PATH }, runs };
}

const warnsOfGit = (client, project) => async () =>
  (await client.json("ui_status", { project })).warnings.some((text) => /git failed: No developer tools/.test(text));

test("git runs only in a repository, and its failure is a warning", { skip: onWindows }, async (t) => {
  const [plain, repository] = [1, 2].map(() => realpathSync(project({ "A.uxml": uxml("") })));
  mkdirSync(join(repository, ".git"));
  const { env, runs } = stubOfGit();
  const client = await (await startHub({ t, headless: [plain, repository], env })).client();
  const { id } = (await client.json("ui_list_projects")).projects.find(({ path }) => path === repository);
  await until(warnsOfGit(client, id));
  assert.deepEqual(runs(), [repository]);
});

test("the Unity package tells of git's failure too", { skip: process.platform !== "linux" }, async (t) => {
  const [hub, folder] = [await startHub({ t }), temporaryFolder()];
  mkdirSync(join(folder, ".git"));
  const host = await startMonoHost(t, { hub, args: ["--folder", folder], env: stubOfGit().env });
  await until(warnsOfGit(await hub.client(), host.id));
});

test("a released state folder moves out of AppData, and both paths lead to it", { skip: !onWindows }, async () => {
  const home = temporaryFolder();
  const env = { USERPROFILE: home, LOCALAPPDATA: join(home, "AppData", "Local") };
  const former = join(env.LOCALAPPDATA, "uihub");
  cpSync(join(import.meta.dirname, "released/version-1/state"), former, { recursive: true });
  for (const flags of [[], ["--state-dir", former]])
    assert.match((await run(binary, ["token", "list", ...flags], { env })).stdout, /^ada +act /m);
  assert.ok(existsSync(join(home, ".uihub", "hub.db")));
});
