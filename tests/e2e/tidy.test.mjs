// The layers that docs/architecture.md describes.
import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { parse } from "smol-toml";
import { repository } from "./support/process.mjs";
import { importCycles, readCrate } from "./support/rust-imports.mjs";

const crates = globSync(["{hub,protocol}/Cargo.toml", "{crates,engines}/*/Cargo.toml"], { cwd: repository }).map(
  (file) => {
    const { package: about, dependencies } = parse(readFileSync(join(repository, file), "utf8"));
    const sources = readCrate(join(repository, dirname(file), "src"));
    return { name: about.name, isEngine: file.startsWith("engines"), needs: Object.keys(dependencies), sources };
  },
);

test("no modules import each other in a circle, in any crate", () => {
  assert.ok(crates.length >= 10);
  const cycles = crates.flatMap(({ name, sources }) => importCycles(sources).map((cycle) => `${name}: ${cycle}`));
  assert.deepEqual(cycles, []);
});

test("a circle is found at any depth, also through a re-export or a path in the code", () => {
  const root = { "": "pub use self::a::Thing as Renamed;", a: "use crate::{b::{self, X}};" };
  assert.deepEqual(importCycles({ ...root, b: "use std::a; // use crate::a;" }), []);
  assert.deepEqual(importCycles({ ...root, b: "use crate::Renamed;" }), ["a, b"]);
  assert.deepEqual(importCycles({ ...root, b: "", "b::c": "fn f() { crate::a::g() }" }), ["a, b"]);
  const inner = { "b::c": "use super::d;", "b::d": "use super::e::E;", "b::e": "use crate::b::c::C;" };
  assert.deepEqual(importCycles({ ...root, b: "", ...inner }), ["b::c, b::d, b::e"]);
});

test("the crates that judge and decide do no I/O", () => {
  const pure = crates.filter(({ name }) =>
    /^uihub-(protocol|analysis|bindings|flow|scene|previews|uitk|usages|gate)$/.test(name),
  );
  assert.ok(pure.length >= 5);
  for (const { name, needs, sources } of pure) {
    assert.ok(!needs.includes("tokio"), name);
    assert.doesNotMatch(Object.values(sources).join("\n"), /\b(fs|net|process)::/, name);
  }
});

test("only the binary knows an engine, and no engine knows the hub", () => {
  const engines = crates.filter(({ isEngine }) => isEngine).map(({ name }) => name);
  const hub = ["access", "call-log", "endpoints", "relay", "server", "state", "tools"].map((name) => `uihub-${name}`);
  for (const { name, needs, isEngine } of crates.filter(({ name }) => name !== "uihub")) {
    const crossed = needs.filter((other) => engines.includes(other) || (isEngine && hub.includes(other)));
    assert.deepEqual(crossed, [], name);
  }
});
