/** Fetches a view's pictures, and the elements that are in them. */

import { lacksPixels, look, MAX_TILE_SIZE, type Arguments } from "../../api/tools.ts";
import type { Finding, ImageTile, InspectReply, Rect, ScreenshotReply, Theme } from "../../api/types.ts";
import { isInSight, type Element, type Elements } from "./elements.ts";
import { argumentsOf, type View } from "./view.ts";

/** The most that `ui_inspect` gives in one reply. */
const MAX_NODES = 3000;

/** The target at one width, in one theme. */
export interface Frame {
  key: string;
  /** Differs each time that it is loaded. */
  takenAt: number;
  /** Null for a live target in its own. */
  theme: Theme | null;
  width: number;
  /** Pixels per point. */
  scale: number;
  /** What the tiles cover, in pixels. A preview may crop it to one element. */
  area: Rect;
  tiles: Tile[];
  /** Why there are no tiles. The area is then the whole viewport. */
  noPicture?: string;
  tree: InspectReply;
  /** What makes a tool look at this same frame. */
  args: Arguments;
}

export interface Shown {
  frame: Frame;
  elements: Elements;
}

/** Whether any of the element is in the frame's picture. */
export function shows({ area, scale }: Frame, element: Element | undefined): boolean {
  const inPoints = { x: area.x / scale, y: area.y / scale, width: area.width / scale, height: area.height / scale };
  return element !== undefined && isInSight(element, inPoints);
}

export function isIn({ widths, themes, onlyWith }: Finding, frame: Frame): boolean {
  return (
    !onlyWith?.length &&
    widths.includes(frame.width) &&
    (!frame.theme || themes.length === 0 || themes.includes(frame.theme))
  );
}

export async function loadFrames(view: View, signal: AbortSignal): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (const asked of view.themes.length > 0 ? view.themes : [undefined]) {
    const shared = { ...argumentsOf(view), theme: asked };
    const shot = await screenshot(view.project, shared, signal).catch((error: unknown) =>
      withoutPicture(error, view.project, shared, signal),
    );
    const { theme, viewports, noPicture } = shot;
    for (const { width, height, scale } of viewports) {
      // Naming a live window's own width would resize it.
      const args = viewports.length > 1 ? { ...shared, widths: [width] } : shared;
      const tiles = shot.tiles.filter((tile) => tile.viewportWidth === width);
      if (tiles.length === 0 && noPicture === undefined) continue;
      const tree = await look(view.project, "ui_inspect", { ...args, format: "json", maxNodes: MAX_NODES }, signal);
      frames.push({
        key: `${theme ?? "own"}-${width}`,
        takenAt: performance.now(),
        theme,
        width,
        scale,
        area: tiles.length > 0 ? union(tiles) : { x: 0, y: 0, width, height },
        tiles,
        noPicture,
        tree,
        args,
      });
    }
  }
  return frames;
}

type Tile = ImageTile & { picture: string };

type Shot = Pick<ScreenshotReply, "theme" | "viewports"> & Pick<Frame, "tiles" | "noPicture">;

/** If it was the view itself that was refused, such as its width, inspecting fails too and says so. */
async function withoutPicture(error: unknown, project: string, args: Arguments, signal: AbortSignal): Promise<Shot> {
  if (!lacksPixels(error)) throw error;
  const { theme, viewports } = await look(project, "ui_inspect", { ...args, format: "json", maxNodes: 1 }, signal);
  return { theme, viewports, tiles: [], noPicture: error.message };
}

/** With the tiles of all its pages. */
async function screenshot(project: string, args: Arguments, signal: AbortSignal): Promise<Shot> {
  const page = await look(project, "ui_screenshot", { ...args, maxTileSize: MAX_TILE_SIZE }, signal);
  const tiles = page.images.map((image, index) => ({ ...image, picture: page.pictures[index] ?? "" }));
  const rest = page.cursor ? await screenshot(project, { ...args, cursor: page.cursor }, signal) : undefined;
  return { ...page, tiles: [...tiles, ...(rest?.tiles ?? [])] };
}

function union(boxes: Rect[]): Rect {
  const x = Math.min(...boxes.map((box) => box.x));
  const y = Math.min(...boxes.map((box) => box.y));
  const right = Math.max(...boxes.map((box) => box.x + box.width));
  const bottom = Math.max(...boxes.map((box) => box.y + box.height));
  return { x, y, width: right - x, height: bottom - y };
}
