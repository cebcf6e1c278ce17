// A team on a network of its own: discovery, pinned TLS, HTTPS agents, moves, impostors and revocation.
import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { createAuthority } from "./support/certificates.mjs";
import { temporaryFolder, until } from "./support/hub.mjs";
import { startMonoHost } from "./support/mono.mjs";
import { createNetwork, noNamespaces } from "./support/network.mjs";
import { lacks } from "./support/programs.mjs";
import { startRemoteAgent } from "./support/remote-agent.mjs";

/** An engine notices a hub that has moved when three pings are missed. */
const QUICK_PINGS = { UIHUB_PING_INTERVAL_MS: "700" };
const ECHO = { task: "echo", args: { from: "afar" } };

async function exportAuthority(machine, ...flags) {
  const file = join(temporaryFolder(), "ca.pem");
  await machine.output(["ca", "--out", file, ...flags]);
  return file;
}

const discover = async (machine) => JSON.parse(await machine.output(["discover", "--json"]));

const echoes = (agent) =>
  until(async () => JSON.parse((await agent.call("run_task", ECHO)).text ?? "{}").result?.from === "afar", "an echo");

/** The exit code of curl, which checks certificates with OpenSSL, and what it got. */
async function curl(machine, url, ...flags) {
  const { code, stdout } = await machine.run("curl", ["--silent", "--noproxy", "*", ...flags, `${url}/healthz`]);
  return code === 0 ? stdout : code;
}
const HEALTHY = '{"status":"ok"}';
const UNTRUSTED = 60;

describe("a shared hub", { skip: noNamespaces, concurrency: true }, () => {
  test("is joined, followed and left by a teammate, and called by an agent", async (t) => {
    const plugIn = createNetwork();
    const [server, teammate, laptop] = ["10.77.0.10", "10.77.0.2", "10.77.0.3"].map((address) => plugIn(address));
    const serve = (machine) => machine.serve(t, ["--name", "Build machine"], QUICK_PINGS);
    let hub = await serve(server);
    assert.equal(hub.lanUrl, "https://10.77.0.10:7342");

    const invite = await server.output(["invite", "--name", "ada"]);
    const agentInvite = await server.output(["invite", "--name", "bridge", "--role", "act"]);
    const token = await server.output(["token", "create", "--name", "agent", "--role", "act"]);
    const caFile = await exportAuthority(server);
    const agentAt = (address, options) =>
      startRemoteAgent(t, { url: `https://${address}:7342`, token, caFile, ...options }, laptop);
    const bridge = startRemoteAgent(
      t,
      { transport: "stdio", args: ["--invite", agentInvite, "--state-dir", laptop.stateDir] },
      laptop,
    );
    const story = t;
    let host;

    await t.test("the teammate finds it by mDNS, since the invite's address is already stale", async () => {
      server.moveTo("10.77.0.11");
      const options = { prefix: teammate.prefix, files: ["Probes.cs"], args: ["--consent", "stored"] };
      host = await startMonoHost(story, { ...options, env: { UIHUB_INVITE: invite } });
      assert.match((await host.link("connected")).address, /10\.77\.0\.11:7342/);
      assert.equal((await until(async () => (await host.ask("discover"))[0])).name, "Build machine");
    });

    await t.test("an agent on a third machine may look over HTTPS, and act once the owner allows", async () => {
      const agent = agentAt("10.77.0.11");
      await echoes(agent);
      await echoes(bridge);
      assert.match((await agent.call("bump")).error, /^consent_denied/);
      await host.command("consent act");
      assert.equal((await agent.call("bump")).error, undefined);
      const untrusting = agentAt("10.77.0.11", { caFile: undefined });
      assert.match((await untrusting.call("ui_list_projects")).error, /UNABLE_TO_VERIFY_LEAF_SIGNATURE/);
    });

    await t.test("the call works again after the hub's address changes", async () => {
      server.moveTo("10.77.0.12");
      await until(async () => (await host.link("connected")).address.includes("10.77.0.12"));
      await echoes(agentAt("10.77.0.12", { era: "modern" }));
      await echoes(bridge);
    });

    await t.test("an impostor with its name, id, address and even its tokens is refused", async (t) => {
      await hub.stop();
      server.moveTo("10.77.0.13");
      const impostor = plugIn("10.77.0.10");
      copyFileSync(join(server.stateDir, "hub.db"), join(impostor.stateDir, "hub.db"));
      await impostor.serve(t, ["--name", "Build machine"]);
      await host.command("reconnect");
      await host.link("refused");
      const called = await laptop.cli(["call", "ui_list_projects", "--invite", agentInvite]);
      assert.equal(called.code, 1);
      assert.match(called.stderr, /impostor/);
      assert.equal(await impostor.output(["call-log", "--json"]), "[]");

      hub = await serve(server);
      await host.command("reconnect");
      assert.match((await host.link("connected")).address, /10\.77\.0\.13/);
      await echoes(bridge);
      assert.equal(JSON.parse(await impostor.output(["call", "ui_list_projects"])).total, 0);
    });

    await t.test("a revoked token stops at once", async () => {
      const agent = agentAt("10.77.0.13");
      await echoes(agent);
      await server.output(["token", "revoke", "agent"]);
      assert.match((await agent.call("run_task", ECHO)).error, /revoked/);
      await server.output(["token", "revoke", "ada"]);
      assert.match((await host.link("refused")).summary, /revoked/);
    });
  });

  test("is seen by Avahi only with --lan, until it stops", { skip: lacks("avahi-browse") }, async (t) => {
    const plugIn = createNetwork();
    const [server, quiet, viewer] = ["10.77.0.10", "10.77.0.11", "10.77.0.2"].map((address) => plugIn(address));
    // Its own /run gives it a message bus apart from the machine's, and its daemons end with it.
    const script = `mount -t tmpfs tmpfs /run && mkdir /run/dbus && dbus-daemon --system --fork &&
      avahi-daemon --daemonize --no-drop-root --no-chroot --no-rlimits && exec avahi-browse -prk _uihub._tcp`;
    const avahi = viewer.start("unshare", [
      "--mount",
      "--pid",
      "--fork",
      "--kill-child",
      "--mount-proc",
      "sh",
      "-c",
      script,
    ]);
    t.after(() => avahi.stop("SIGKILL"));

    await quiet.serveLocally(t, ["--name", "Quiet", "--lan=false"], { UIHUB_LAN: "1" });
    const hub = await server.serve(t, ["--name", "Studio", "--lan-port", "0"]);
    const [line] = await avahi.printed(/^=;.*;10\.77\.0\.10;.*\n/m);
    const { id, urls } = await until(async () => (await discover(viewer))[0]);
    assert.deepEqual(urls, [hub.lanUrl]);
    for (const part of [`;${new URL(hub.lanUrl).port};`, `"id=${id}"`, '"name=Studio"'])
      assert.ok(line.includes(part), line);

    await hub.stop();
    await avahi.printed(/^-;.*Studio/m);
    assert.doesNotMatch(avahi.stdout, /Quiet/);
  });

  test("is served and announced only on the address that it is given", async (t) => {
    const [office, guests] = [createNetwork(), createNetwork()];
    const server = guests("10.78.0.10", office("10.77.0.10"));
    const [colleague, guest] = [office("10.77.0.2"), guests("10.78.0.2")];
    const hub = await server.serve(t, ["--lan-address", "10.77.0.10"]);
    await until(async () => (await discover(colleague))[0]?.urls[0] === hub.lanUrl);
    assert.deepEqual(await discover(guest), []);
    assert.equal(await curl(guest, "https://10.78.0.10:7342"), 7, "the connection is refused");

    const checkup = await server.output(["doctor"]);
    assert.match(checkup, /ok +sharing +invites lead to https:\/\/10\.77\.0\.10:7342\nok +certificate .*\nok +mDNS/);
  });

  test("speaks only TLS, at an explicit address, and its invites outlast a new authority", async (t) => {
    const plugIn = createNetwork();
    const [server, laptop] = [plugIn("10.77.0.10"), plugIn("10.77.0.2")];
    const invite = await server.output(["invite", "--name", "ada", "--role", "look"]);
    const first = await exportAuthority(server);
    const hub = await server.serve(t, ["--no-mdns", "--host", "hub.example.com"]);
    const url = "https://10.77.0.10:7342";
    const byName = ["https://hub.example.com:7342", "--resolve", "hub.example.com:7342:10.77.0.10"];

    assert.equal(await curl(laptop, url, "--cacert", first, "--tls-max", "1.2"), HEALTHY);
    assert.equal(await curl(laptop, url, "--cacert", first, "--tlsv1.3"), HEALTHY);
    assert.notEqual(await curl(laptop, url.replace("https", "http")), HEALTHY);
    assert.match(await curl(laptop, url, "--cacert", first, "-H", "Host: other.example.com"), /forbidden/);
    assert.equal(await curl(laptop, ...byName, "--cacert", first), UNTRUSTED);
    await hub.printed(/cannot name hub\.example\.com.*uihub ca --renew/, "stderr");

    const second = await exportAuthority(server, "--renew");
    await until(async () => (await curl(laptop, ...byName, "--cacert", second)) === HEALTHY);
    const checkup = await laptop.output(["doctor", "--invite", invite]);
    assert.match(checkup, /ada, role look.* from another machine[^]*the hub is up, but no project has joined/);
  });

  test("serves the team's own certificate, and takes up its renewal while running", async (t) => {
    const plugIn = createNetwork();
    const [server, laptop] = [plugIn("10.77.0.10"), plugIn("10.77.0.2")];
    const [old, next] = [createAuthority(), createAuthority()];
    const names = "DNS:*.studio.test,IP:10.77.0.10";
    const [files, renewed] = [old.issue(names), next.issue(names)];

    const mismatched = await server.cli([
      "serve",
      "--port",
      "0",
      "--lan",
      "--tls-cert",
      files.cert,
      "--tls-key",
      renewed.key,
    ]);
    assert.match(mismatched.stderr, /is not the key of the first certificate/);
    const hub = await server.serve(t, ["--tls-cert", files.cert, "--tls-key", files.key]);
    const byName = ["https://hub.studio.test:7342", "--resolve", "hub.studio.test:7342:10.77.0.10"];
    assert.equal(await curl(laptop, ...byName, "--cacert", old.cert), HEALTHY);
    await laptop.output(["doctor", "--invite", await server.output(["invite", "--name", "ada"])]);

    copyFileSync(renewed.cert, files.cert);
    await hub.printed(/keeping the old certificate/, "stderr");
    assert.equal(await curl(laptop, hub.lanUrl, "--cacert", old.cert), HEALTHY);
    copyFileSync(renewed.key, files.key);
    await until(async () => (await curl(laptop, hub.lanUrl, "--cacert", next.cert)) === HEALTHY);
  });

  test("holds 512 connections from one address, and drops those that stay silent", async (t) => {
    const plugIn = createNetwork();
    const [server, greedy, laptop] = ["10.77.0.10", "10.77.0.2", "10.77.0.3"].map((address) => plugIn(address));
    const hub = await server.serve(t, ["--no-mdns"]);
    const staySilent = (machine, url, count) => {
      const { hostname, port } = new URL(url);
      const script = `for (let n = 0; n < ${count}; n++) net.connect(${port}, "${hostname}").on("error", Boolean).resume()`;
      return machine.start(process.execPath, ["--eval", script]).exited;
    };
    const { localUrl } = hub;
    const dropped = [staySilent(greedy, hub.lanUrl, 513), staySilent(server, localUrl, 1)];
    assert.equal(await curl(laptop, hub.lanUrl, "--cacert", await exportAuthority(server)), HEALTHY);
    assert.deepEqual(await Promise.all(dropped), [0, 0]);

    const token = await server.output(["token", "create", "--name", "metrics", "--role", "look"]);
    const metrics = await server.run("curl", ["-s", "--noproxy", "*", "--oauth2-bearer", token, `${localUrl}/metrics`]);
    assert.match(metrics.stdout, /^uihub_connections_refused_total{listener="lan"} 1$/m);
  });

  test("can use an RSA key, which Mono pins as well", async (t) => {
    const plugIn = createNetwork();
    const [server, teammate] = [plugIn("10.77.0.10"), plugIn("10.77.0.2")];
    await server.serve(t, ["--key-type", "rsa"]);
    const handshake = await teammate.run("openssl", ["s_client", "-connect", "10.77.0.10:7342"]);
    assert.match(handshake.stdout, /Server public key is 2048 bit/);
    const env = { UIHUB_INVITE: await server.output(["invite", "--name", "ada"]) };
    await (await startMonoHost(t, { prefix: teammate.prefix, env })).link("connected");
  });
});
