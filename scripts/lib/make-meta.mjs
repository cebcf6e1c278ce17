// Unity ignores every file of a Git package that lacks a .meta file, so they are committed.
import { createHash } from "node:crypto";
import { existsSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

const PACKAGE = "unity-package";
const IMPORTER_TAIL = "  externalObjects: {}\n  userData:\n  assetBundleName:\n  assetBundleVariant:\n";

/** @param {number} fileId Unity's id of the importer's script. */
const scripted = (fileId) =>
  `ScriptedImporter:\n  serializedVersion: 2\n${IMPORTER_TAIL}` +
  `  script: {fileID: ${fileId}, guid: 0000000000000000e000000000000000, type: 0}\n`;

/** By default Unity stretches an image to a power of two, which changes the size of an element that shows it. */
const TEXTURE = `TextureImporter:
  serializedVersion: 12
  mipmaps:
    enableMipMap: 0
  textureSettings:
    serializedVersion: 2
    filterMode: 1
    wrapU: 1
    wrapV: 1
  nPOTScale: 0
  alphaUsage: 1
  alphaIsTransparency: 1
  textureType: 0
  textureShape: 1
${IMPORTER_TAIL}`;

/** @type {Record<string, string>} Any other file gets its importer's defaults. */
const IMPORTERS = {
  ".asmdef": `AssemblyDefinitionImporter:\n${IMPORTER_TAIL}`,
  ".jpg": TEXTURE,
  ".png": TEXTURE,
  ".uxml": scripted(13804),
  ".uss": scripted(12385),
  ".tss": scripted(12388),
};

/** @typedef {{ path: string, isFolder: boolean }} Entry */

/**
 * Everything under a folder that Unity imports. Git keeps no empty folder, so none is listed.
 * @param {string} folder
 * @returns {Entry[]}
 */
function walk(folder) {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && !name.endsWith("~"))
    .flatMap((entry) => {
      const child = `${folder}/${entry.name}`;
      if (!entry.isDirectory()) return [{ path: child, isFolder: false }];
      const inside = walk(child);
      return inside.length === 0 ? [] : [{ path: child, isFolder: true }, ...inside];
    });
}

/**
 * The GUID comes from the path, so that two branches that add one folder agree on it.
 * @param {Entry} asset
 */
function writeMeta(asset) {
  const guid = createHash("sha256").update(`uihub:${asset.path}`).digest("hex").slice(0, 32);
  const importer = asset.isFolder
    ? `folderAsset: yes\nDefaultImporter:\n${IMPORTER_TAIL}`
    : (IMPORTERS[path.extname(asset.path)] ?? "");
  writeFileSync(`${asset.path}.meta`, `fileFormatVersion: 2\nguid: ${guid}\n${importer}`);
}

/** @param {Entry[]} entries Of one project and the package, which share one set of GUIDs. */
function* metaFaults(entries) {
  const paths = new Set(entries.map((entry) => entry.path));
  /** @type {Map<string, string>} */
  const owners = new Map();
  for (const file of paths) {
    if (!file.endsWith(".meta")) {
      if (!paths.has(`${file}.meta`)) yield `${file} has no .meta file: run scripts/make-meta`;
      continue;
    }
    if (!paths.has(file.slice(0, -".meta".length))) yield `${file} is orphaned: delete it`;
    const guid = /^guid: ([0-9a-f]{32})\r?$/m.exec(readFileSync(file, "utf8"))?.[1];
    if (guid === undefined) yield `${file} has no valid guid`;
    else if (owners.has(guid)) yield `${file} has the same guid as ${owners.get(guid)}`;
    else owners.set(guid, file);
  }
}

/**
 * @param {string} file
 * @param {(json: Record<string, unknown>) => Iterable<string>} check
 */
function jsonFaults(file, check) {
  try {
    return [...check(JSON.parse(readFileSync(file, "utf8").replace(/^\uFEFF/, "")))].map(
      (fault) => `${file}: ${fault}`,
    );
  } catch (error) {
    return [`${file}: ${String(error)}`];
  }
}

/** @param {Record<string, unknown>} manifest */
function* packageFaults(manifest) {
  const version = /^\d+\.\d+\.\d+(-[\w.-]+)?$/;
  const forms = {
    name: /^[a-z0-9_-]+(\.[a-z0-9_-]+){2,}$/,
    version,
    unity: /^\d{4}\.\d+$/,
    displayName: /./,
    description: /./,
  };
  for (const [key, form] of Object.entries(forms)) {
    const value = manifest[key];
    if (typeof value !== "string" || !form.test(value)) yield `"${key}" must match ${form}`;
  }
  for (const [name, wanted] of Object.entries(manifest.dependencies ?? {})) {
    if (!version.test(String(wanted))) yield `the dependency ${name} needs an exact version`;
  }
}

/** @param {Entry[]} entries */
function asmdefFaults(entries) {
  const files = entries.map((entry) => entry.path).filter((file) => file.endsWith(".asmdef"));
  const names = files.map((file) => path.basename(file, ".asmdef"));
  return files.flatMap((file, index) =>
    jsonFaults(file, function* (asmdef) {
      /** @param {string} key */
      const list = (key) => /** @type {string[]} */ (asmdef[key] ?? []);
      if (asmdef.name !== names[index]) yield `"name" must be ${names[index]}, as the file is`;
      if (names.filter((name) => name === names[index]).length > 1) yield "another assembly has this name";
      if (files.filter((other) => path.dirname(other) === path.dirname(file)).length > 1)
        yield "its folder has another asmdef";
      if (list("includePlatforms").length > 0 && list("excludePlatforms").length > 0)
        yield "it both includes and excludes platforms";
      for (const reference of list("references").filter((name) => name.startsWith("UiHub"))) {
        if (!names.includes(reference)) yield `it refers to ${reference}, which does not exist`;
      }
    }),
  );
}

const { values: options } = parseArgs({ options: { check: { type: "boolean" }, root: { type: "string" } } });
process.chdir(options.root ?? fileURLToPath(new URL("../..", import.meta.url)));

const projects = (existsSync("test-projects") ? readdirSync("test-projects") : [])
  .map((name) => `test-projects/${name}/Assets`)
  .filter((folder) => existsSync(folder));

if (!options.check) {
  for (const asset of [PACKAGE, ...projects].flatMap(walk)) {
    if (!asset.path.endsWith(".meta") && !existsSync(`${asset.path}.meta`)) writeMeta(asset);
  }
}

const inPackage = walk(PACKAGE);
const scopes = [inPackage, ...projects.map((project) => [...inPackage, ...walk(project)])];
const faults = new Set([
  ...jsonFaults(`${PACKAGE}/package.json`, packageFaults),
  ...scopes.flatMap((entries) => [...metaFaults(entries), ...asmdefFaults(entries)]),
]);
for (const fault of faults) console.error(fault);
process.exitCode = faults.size === 0 ? 0 : 1;
