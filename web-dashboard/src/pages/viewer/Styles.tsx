import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { look, type Arguments } from "../../api/tools.ts";
import type { Explained, Provenance } from "../../api/types.ts";
import { useLoad } from "../../lib/hooks.ts";
import { Loading, Problem } from "../../ui/states.tsx";
import { Place } from "./Findings.tsx";

const ORIGINS: Record<Provenance["kind"], string> = {
  rule: "",
  theme: "theme",
  inline: "inline",
  temporary: "temporary",
  inherited: "inherited",
  initial: "not set anywhere",
  unknown: "origin unknown",
};

type Property = [name: string, explained: Explained];

/** Properties under the rule that won each. */
export function Properties({ properties }: { properties: Record<string, Explained> }): VNode {
  const byRule = new Map<string, { source: Provenance; won: Property[] }>();
  const inFileOrder = Object.entries(properties).sort(
    ([, a], [, b]) => (a.source.line ?? Infinity) - (b.source.line ?? Infinity),
  );
  for (const property of inFileOrder) {
    const { source } = property[1];
    const key = JSON.stringify([source.kind, source.file, source.selector, source.from]);
    const rule = byRule.get(key) ?? { source, won: [] };
    rule.won.push(property);
    byRule.set(key, rule);
  }
  return (
    <section>
      <h3 class="eyebrow">Where its styles come from</h3>
      {byRule.size === 0 && <p class="muted">No rule of the project applies to it.</p>}
      {[...byRule].map(([key, { source, won }]) => (
        <div key={key} class="rule">
          <div class="rule-head">
            {source.selector && <strong>{source.selector}</strong>}
            {ORIGINS[source.kind] && <span class="tag">{ORIGINS[source.kind]}</span>}
            <Place {...source} />
          </div>
          {withShorthands(won).map(([name, explained]) => (
            <Declaration key={name} name={name} explained={explained} />
          ))}
        </div>
      ))}
    </section>
  );
}

/** Longhands that one shorthand sets alike are shown as that shorthand. */
function withShorthands(won: Property[]): Property[] {
  const shown = new Map<string, Explained>();
  for (const [name, explained] of won) {
    const { declared } = explained.source;
    const siblings = won.filter(([, other]) => other.source.declared === declared);
    const alike =
      siblings.length > 1 && siblings.every(([, other]) => JSON.stringify(other) === JSON.stringify(explained));
    shown.set((alike ? declared?.split(":")[0] : undefined) ?? name, explained);
  }
  return [...shown];
}

function Declaration({ name, explained }: { name: string; explained: Explained }): VNode {
  return (
    <div class="declaration">
      <span class="muted">{name}:</span> <Value value={explained.value ?? "unknown"} />
      {explained.variables.map((variable) => (
        <small key={variable.name}>
          from <span class="element-name">{variable.name}</span>{" "}
          {variable.source ? <Place {...variable.source} /> : "(not defined)"}
        </small>
      ))}
      {explained.overridden.map((loser, index) => (
        <small key={index}>
          <del>{loser.value}</del> {loser.selector ?? ORIGINS[loser.kind]} <Place {...loser} />{" "}
          <span class="reason">{loser.reason}</span>
        </small>
      ))}
    </div>
  );
}

function Value({ value }: { value: string }): VNode {
  return (
    <>
      {/^#([\da-f]{2}){3,4}$/i.test(value) && <span class="swatch" style={{ backgroundColor: value }} />}
      {value}
    </>
  );
}

export function ResolvedStyles(props: { project: string; args: Arguments; subject: string; version: number }): VNode {
  const [open, setOpen] = useState(false);
  const args = { ...props.args, depth: 0, includeResolvedStyles: true };
  const { value, error, loading, retry } = useLoad(
    open ? (signal) => look(props.project, "ui_inspect", args, signal) : undefined,
    props.subject,
    props.version,
  );
  return (
    <details onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary class="eyebrow">All resolved styles</summary>
      <Problem error={error} retry={retry} />
      {loading && !value && <Loading what="Reading the styles" />}
      {Object.entries(value?.nodes[0]?.styles ?? {}).map(([name, style]) => (
        <div key={name} class="declaration">
          <span class="muted">{name}:</span> <Value value={style} />
        </div>
      ))}
    </details>
  );
}
