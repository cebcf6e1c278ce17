import type { VNode } from "preact";
import type { AuditReply, Finding } from "../../api/types.ts";
import type { Loaded } from "../../lib/hooks.ts";
import { route, setQuery } from "../../lib/route.ts";
import { Empty } from "../../ui/states.tsx";
import { ElementDetails } from "./ElementDetails.tsx";
import type { Element } from "./elements.ts";
import { Findings } from "./Findings.tsx";
import type { Shown } from "./frames.ts";

interface Props {
  project: string;

  active: Shown | undefined;
  selected: Element | undefined;
  audit: Loaded<AuditReply>;
  onFinding: (finding: Finding) => void;
}

/** Green is only for an audit that saw everything. */
function toneOf({ passed, notCheckedCount }: AuditReply): string {
  if (!passed) return "tone-bad";
  return notCheckedCount > 0 ? "tone-warn" : "tone-good";
}

export function Inspector({ project, active, selected, audit, onFinding }: Props): VNode {
  const panel = route.value.query.panel === "findings" ? "findings" : "element";
  const findings = audit.value?.findings;
  const isSelected = (finding: Finding): boolean =>
    selected !== undefined && active?.elements.byRef(finding.ref) === selected;
  return (
    <section class="side inspector" aria-label="Inspector">
      <div class="tabs">
        <button type="button" aria-pressed={panel === "element"} onClick={() => setQuery({ panel: undefined })}>
          Element
        </button>
        <button type="button" aria-pressed={panel === "findings"} onClick={() => setQuery({ panel: "findings" })}>
          Findings
          {audit.value && <span class={`count ${toneOf(audit.value)}`}>{audit.value.findingCount}</span>}
        </button>
      </div>
      <div class="inspector-body" tabIndex={0}>
        {panel === "findings" ? (
          active && (
            <Findings
              audit={audit}
              warnings={[...(audit.value ?? active.frame.tree).warnings, ...(active.frame.tree.assumed ?? [])]}
              isSelected={isSelected}
              onChoose={onFinding}
            />
          )
        ) : active && selected ? (
          <ElementDetails
            project={project}

            frame={active.frame}
            element={selected}
            findings={findings?.filter(isSelected) ?? []}
          />
        ) : (
          <Empty icon="pointer" title="Pick an element">
            <p>Click the picture or the tree to see why an element has its size, and where each style comes from.</p>
          </Empty>
        )}
      </div>
    </section>
  );
}
