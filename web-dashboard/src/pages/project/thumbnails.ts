import { look, MAX_TILE_SIZE } from "../../api/tools.ts";

/** Coming back to a gallery costs its engine nothing, for this many pictures and this long. */
const MAX_KEPT = 100;
const KEEP_MS = 60_000;

const kept = new Map<string, { picture: string; takenAt: number }>();

export async function thumbnail(
  project: string,
  target: string,
  version: string,
  signal: AbortSignal,
): Promise<string> {
  const key = JSON.stringify([project, target, version]);
  const known = kept.get(key);
  if (known && Date.now() - known.takenAt < KEEP_MS) return known.picture;

  const args = { target, fullHeight: false, maxTileSize: MAX_TILE_SIZE };
  const { images, pictures } = await look(project, "ui_screenshot", args, signal, "later");
  const widths = images.map((image) => image.viewportWidth);
  const picture = pictures[widths.indexOf(Math.max(...widths))];
  if (!picture) throw new Error("The engine sent no picture.");

  kept.delete(key);
  kept.set(key, { picture, takenAt: Date.now() });
  for (const old of [...kept.keys()].slice(0, -MAX_KEPT)) kept.delete(old);
  return picture;
}
