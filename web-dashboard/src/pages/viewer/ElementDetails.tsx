import { useQuery } from "@tanstack/preact-query";
import type { VNode } from "preact";
import { look } from "../../api/tools.ts";
import type { Finding, Layout } from "../../api/types.ts";
import { points } from "../../lib/format.ts";
import { CopyButton } from "../../ui/Copy.tsx";
import { Place } from "../../ui/Place.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Loading, Problem } from "../../ui/states.tsx";
import { asText } from "../tasks/schema.ts";
import { UsageLink } from "../usages/UsageLink.tsx";
import type { Element } from "./elements.ts";
import { FindingText } from "./Findings.tsx";
import type { Frame } from "./frames.ts";
import { Properties, ResolvedStyles } from "./Styles.tsx";

interface Props {
  project: string;
  frame: Frame;
  element: Element;
  findings: Finding[];
}

export function ElementDetails({ project, frame, element: { node }, findings }: Props): VNode {
  const args = { ...frame.args, selector: node.ref, format: "json" };
  const {
    data: value,
    error,
    refetch,
  } = useQuery({
    // Not under its project's key: it is asked again once its frame has been, which may give it a new ref.
    queryKey: ["explanation", frame.takenAt, node.ref],
    queryFn: ({ signal }) => look(project, "ui_explain", args, signal),
    gcTime: 0,
  });
  const searchable = frame.tree.traits.dialect === "uss" ? project : undefined;
  const { x, y, width, height } = node.bounds;
  return (
    <>
      <section>
        <div class="element-head">
          <h2>
            {node.type}
            {node.name && <span class="element-name">#{node.name}</span>}
          </h2>
          <CopyButton text={node.ref} caption="Ref" label="Copy the ref, to hand this element to an agent" />
        </div>
        <div class="row tags">
          {node.classes.map((name) => (
            <UsageLink key={name} class="tag" project={searchable} name={`.${name}`} />
          ))}
          {node.flags?.map((flag) => (
            <span key={flag} class="tag tone-accent">
              {flag}
            </span>
          ))}
          <Place {...node.source} />
        </div>
        {node.text && <q class="element-text">{node.text}</q>}
        {node.label && <p class="element-text mono">label: {node.label}</p>}
        {node.value != null && <p class="element-text mono">value: {asText(node.value)}</p>}
        <dl class="bounds">
          {Object.entries({ x, y, width, height }).map(([name, length]) => (
            <div key={name}>
              <dt class="eyebrow">{name}</dt>
              <dd class="mono">{points(length)}</dd>
            </div>
          ))}
        </dl>
        {findings.map((finding) => (
          <div key={finding.number} class="finding is-own">
            <FindingText finding={finding} />
          </div>
        ))}
        <Problem error={error} retry={refetch} />
        {!value && !error && <Loading what="Explaining" />}
      </section>
      {value && <WhyThisSize layout={value.layout} />}
      {value && <Properties project={searchable} properties={value.properties} />}
      <ResolvedStyles project={project} args={args} />
    </>
  );
}

function WhyThisSize({ layout: { width, height, clippedBy, notes } }: { layout: Layout }): VNode {
  const cut = Object.entries<number>({ ...clippedBy?.outside }).filter(([, length]) => length > 0);
  const reasons = {
    Width: width,
    Height: height,
    Clipped:
      clippedBy &&
      [
        `By ${clippedBy.label}: ${cut.map(([side, length]) => `${points(length)} points at the ${side}`).join(", ")}`,
        clippedBy.scrolls ? "it scrolls into view" : clippedBy.cause,
      ]
        .filter(Boolean)
        .join("; "),
  };
  return (
    <section>
      <h3 class="eyebrow">Why this size</h3>
      <dl class="reasons">
        {Object.entries(reasons).map(
          ([name, reason]) =>
            reason && (
              <div key={name}>
                <dt>{name}</dt>
                <dd>
                  <Prose text={reason} />
                </dd>
              </div>
            ),
        )}
      </dl>
      {notes.length > 0 && (
        <ul class="notes">
          {notes.map((note) => (
            <li key={note}>
              <Prose text={note} />
            </li>
          ))}
        </ul>
      )}
    </section>
  );
}
