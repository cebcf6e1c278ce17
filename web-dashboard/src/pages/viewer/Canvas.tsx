import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import type { Finding } from "../../api/types.ts";
import { useSize, type Loaded } from "../../lib/hooks.ts";
import { route, setQuery } from "../../lib/route.ts";
import { ButtonGroup, Toggle } from "../../ui/controls.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Loading, Notice, Problem } from "../../ui/states.tsx";
import type { Element } from "./elements.ts";
import { fit } from "./fit.ts";
import { isIn, shows, type Shown } from "./frames.ts";
import { Stage } from "./Stage.tsx";
import { THEMES } from "./view.ts";

const ZOOMS = ["50", "100", "200"];

interface Props {
  status: Loaded<unknown>;
  shown: Shown[];
  active: Shown | undefined;
  findings: Finding[];
  selected: string | undefined;
  hovered: Signal<string | undefined>;
  onSelect: (shown: Shown, element: Element | undefined) => void;
}

export function Canvas({ status, shown, active, findings, selected, hovered, onSelect }: Props): VNode {
  const [canvas, room] = useSize<HTMLDivElement>();
  const { query } = route.value;
  const marked = query.marks !== "off";
  const themes = [...new Set(shown.map(({ frame }) => frame.theme))];
  const groups = themes.map((theme) => shown.filter(({ frame }) => frame.theme === theme));
  const chosen = ZOOMS.find((zoom) => zoom === query.zoom);
  const { rows, zoom } = chosen
    ? { rows: groups, zoom: Number(chosen) / 100 }
    : fit(groups, ({ frame }) => frame.area, room);

  const figure = (item: Shown): VNode => {
    const { frame, elements } = item;
    const caption = [frame.width, themes.length > 1 && frame.theme && THEMES[frame.theme]].filter(Boolean).join(" · ");
    return (
      <figure key={frame.key} style={{ width: `${frame.area.width * zoom}px` }} class="frame" data-frame={frame.key}>
        <button
          type="button"
          class="ruler"
          aria-pressed={item === active}
          onClick={() => onSelect(item, elements.byRef(selected))}
        >
          {caption}
        </button>
        <Stage
          shown={item}
          zoom={zoom}
          overflows={
            marked
              ? frame.tree.overflows.filter(({ ref }) =>
                  shows(frame, elements.byRef(ref)?.parent ?? elements.byRef(ref)),
                )
              : []
          }
          findings={marked ? findings.filter((finding) => isIn(finding, frame)) : []}
          selected={elements.byRef(selected)}
          labelled={item === active}
          hovered={hovered}
          onSelect={(element) => onSelect(item, element)}
        />
      </figure>
    );
  };
  return (
    <section class="canvas-area" aria-label="Pictures" aria-busy={status.loading}>
      {active?.frame.noPicture !== undefined && (
        <Notice icon="image">
          There is no picture, so only the elements' boxes are drawn. <Prose text={active.frame.noPicture} />
        </Notice>
      )}
      <div ref={canvas} class="canvas" tabIndex={0}>
        <div class="sheets">
          <Problem error={status.error} retry={status.retry} />
          {status.loading && shown.length === 0 && <Loading what="Taking the pictures" />}
          {rows.map((row, index) => (
            <div key={index} class="sheet">
              {row.map(figure)}
            </div>
          ))}
        </div>
      </div>
      <div class="canvas-foot">
        <label class="check">
          <input type="checkbox" checked={marked} onChange={() => setQuery({ marks: marked ? "off" : undefined })} />
          Mark faults
        </label>
        {status.loading && shown.length > 0 && (
          <span class="spinner" role="status" aria-label="Taking the pictures again" />
        )}
        <span class="push" />
        <ButtonGroup label="Zoom">
          <Toggle on={!chosen} onClick={() => setQuery({ zoom: undefined })}>
            Fit
          </Toggle>
          {ZOOMS.map((zoom) => (
            <Toggle key={zoom} on={zoom === chosen} onClick={() => setQuery({ zoom })}>
              {zoom}%
            </Toggle>
          ))}
        </ButtonGroup>
      </div>
    </section>
  );
}
