/** The elements' boxes and texts, in place of a picture that the engine cannot take. */

import type { VNode } from "preact";
import { useMemo } from "preact/hooks";
import { isDrawn, type Element } from "./elements.ts";
import { shows, type Shown } from "./frames.ts";

/** It is drawn in points and scaled as a whole, so that zooming redraws nothing. */
export function Wireframe({ shown, zoom }: { shown: Shown; zoom: number }): VNode {
  const { frame, elements } = shown;
  const boxes = useMemo(
    () => elements.all.filter((element) => isDrawn(element) && shows(frame, element)).map(box),
    [shown],
  );
  const { area, scale } = frame;
  return (
    <div
      class="wireframe"
      style={{ width: `${area.width / scale}px`, height: `${area.height / scale}px`, scale: String(zoom * scale) }}
    >
      {boxes}
    </div>
  );
}

function box({ node, parent, visible: { x, y, width, height } }: Element): VNode {
  // A sentence already holds the text of its inline elements.
  const isRepeated = node.text && parent?.node.text?.includes(node.text);
  const words = node.text ?? (typeof node.value === "string" ? node.value : undefined);
  return (
    <div key={node.ref} style={{ left: `${x}px`, top: `${y}px`, width: `${width}px`, height: `${height}px` }}>
      {!isRepeated && words}
    </div>
  );
}
