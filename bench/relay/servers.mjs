// The three servers, each with its trivial engine and its way of making the same calls.
// A server runs at a place: `{ home, port }`.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import WebSocket from "ws";
import { blobFrame } from "../../tests/e2e/support/engine.mjs";
import { noisePng } from "../../tests/e2e/support/pictures.mjs";
import { repository } from "../../tests/e2e/support/process.mjs";

const release = join(process.env.CARGO_TARGET_DIR ?? join(repository, "target"), "release");

/** About 500 KB of JSON, and 4 MB once in base64. */
export function payloads() {
  const node = (_, n) => ({
    name: `Object_${n}`,
    path: `World/District_${n % 40}/Object_${n}`,
    active: true,
    components: ["Transform", "MeshFilter", "MeshRenderer", "BoxCollider"],
    childCount: 0,
    scene: "Main",
  });
  return { nodes: JSON.stringify({ nodes: Array.from({ length: 3000 }, node) }), picture: noisePng(1000, 1000) };
}

/** `answer` gets each message, and returns true once the engine has joined. */
async function dial(address, headers, first, answer) {
  const socket = new WebSocket(`ws://127.0.0.1:${address}`, { headers, perMessageDeflate: false });
  const joined = new Promise((resolve) =>
    socket.on("message", (data) => answer(JSON.parse(data), socket) && resolve()),
  );
  await once(socket, "open");
  socket.on("error", () => {}).send(JSON.stringify(first));
  await joined;
  return socket;
}

const tokens = (home) => JSON.parse(readFileSync(join(home, "hub.json"), "utf8")).tokens;

const uihub = {
  command: ({ home, port }) => [join(release, "uihub"), ["serve", "--port", port, "--state-dir", home]],
  token: ({ home }) => tokens(home).act,
  calls: {
    trivial: ["run_task", { task: "echo" }],
    named: ["run_task", { task: "echo", project: "Game0" }],
    nodes: ["run_task", { task: "scene_traverse", args: { maxNodes: 3000 } }],
    picture: ["run_task", { task: "screenshot", maxBytes: 4_000_000 }],
  },
  engine({ home, port }, number, { nodes, picture } = {}) {
    const hello = {
      type: "hello",
      protocol: 1,
      project: { id: `game-${number}`, name: `Game${number}`, engine: "unity", path: `/projects/Game${number}` },
      session: "s",
      tasks: ["echo", "scene_traverse", "screenshot"].map((name) => ({ name, readOnly: true })),
    };
    return dial(
      `${port}/link`,
      { authorization: `Bearer ${tokens(home).editor}` },
      hello,
      ({ type, id, seq, params }, socket) => {
        if (type === "ping") socket.send(JSON.stringify({ type: "heartbeat", seq }));
        if (type === "call") {
          if (params.name === "screenshot") socket.send(blobFrame(id, 0, picture));
          socket.send(`{"type":"result","id":"${id}","value":${params.name === "scene_traverse" ? nodes : "{}"}}`);
        }
        return type === "welcome";
      },
    );
  },
};

const peerHash = (number) => createHash("sha1").update(`/projects/Game${number}/Assets`).digest("hex").slice(0, 16);

const peer = {
  command: ({ port }) => [
    join(process.env.UIHUB_PEER_VENV, "bin/mcp-for-unity"),
    ["--transport", "http", "--http-host", "127.0.0.1", "--http-port", port],
  ],
  environment: ({ home }) => ({
    HOME: home,
    UNITY_MCP_LOG_DIR: home,
    UNITY_MCP_DISABLE_TELEMETRY: "1",
    UNITY_MCP_SKIP_STARTUP_CONNECT: "1",
    FASTMCP_CHECK_FOR_UPDATES: "off",
    FASTMCP_SHOW_SERVER_BANNER: "false",
  }),
  calls: {
    // Its cheapest relay: one round trip.
    trivial: ["manage_camera", { action: "ping" }],
    named: ["manage_camera", { action: "ping", unity_instance: `Game0@${peerHash(0)}` }],
    nodes: ["manage_scene", { action: "get_hierarchy" }],
    picture: ["manage_camera", { action: "screenshot", include_image: true }],
  },
  engine({ port }, number, { nodes, picture } = {}) {
    const register = {
      type: "register",
      project_name: `Game${number}`,
      project_hash: peerHash(number),
      project_path: `/projects/Game${number}`,
      unity_version: "6000.3.0f1",
    };
    const image = picture && JSON.stringify({ imageBase64: picture.toString("base64") });
    const idle = '{"compilation":{"is_compiling":false,"is_domain_reload_pending":false}}';
    let session;
    return dial(`${port}/hub/plugin`, {}, register, ({ type, id, name, params, session_id }, socket) => {
      session ??= session_id;
      if (type === "ping") socket.send(JSON.stringify({ type: "pong", session_id: session }));
      if (type === "execute") {
        const data =
          { get_hierarchy: nodes, screenshot: image }[params?.action] ?? (name === "get_editor_state" ? idle : "{}");
        const result = `{"success":true,"message":"${name === "ping" ? "pong" : "ok"}","data":${data}}`;
        socket.send(`{"type":"command_result","id":"${id}","result":{"status":"success","result":${result}}}`);
      }
      return type === "registered";
    });
  },
};

const floor = {
  command: ({ port }) => [join(release, "rmcp-floor"), [port]],
  calls: { trivial: ["trivial", {}] },
};

export const SERVERS = { uihub, peer, floor };
