import type { VNode } from "preact";
import type { AuditReply, Finding } from "../../api/types.ts";
import { count, fileName } from "../../lib/format.ts";
import type { Loaded } from "../../lib/hooks.ts";
import { Prose } from "../../ui/Prose.tsx";
import { Empty, Loading, Problem } from "../../ui/states.tsx";

interface Props {
  audit: Loaded<AuditReply>;
  warnings: string[];
  isSelected: (finding: Finding) => boolean;
  onChoose: (finding: Finding) => void;
}

export function Findings({ audit, warnings, isSelected, onChoose }: Props): VNode {
  const findings = audit.value?.findings;
  const { notChecked = [], notCheckedCount = 0 } = audit.value ?? {};
  return (
    <>
      <section>
        <Problem error={audit.error} retry={audit.retry} />
        {!findings && !audit.error && <Loading what="Auditing" />}
        {audit.value?.passed && (
          <Empty icon="check" title="Nothing found">
            <p>
              The audit passes at these widths and themes
              {notCheckedCount > 0 && `, but ${count(notCheckedCount, "thing")} went unchecked`}.
            </p>
          </Empty>
        )}
        {findings?.map((finding) => (
          <button
            key={finding.number}
            type="button"
            class="finding"
            aria-pressed={isSelected(finding)}
            onClick={() => onChoose(finding)}
          >
            <FindingText finding={finding} />
          </button>
        ))}
      </section>
      {notCheckedCount > 0 && (
        <section>
          <h3 class="eyebrow">Not checked</h3>
          <ul class="notes">
            {notChecked.map((gap) => (
              <li key={JSON.stringify(gap)}>
                <Prose text={gap.message} /> <Place {...gap} />
              </li>
            ))}
          </ul>
          {notChecked.length < notCheckedCount && <p class="muted">And {notCheckedCount - notChecked.length} more.</p>}
        </section>
      )}
      {warnings.length > 0 && (
        <section>
          <h3 class="eyebrow">What the engine says</h3>
          <ul class="notes">
            {warnings.map((warning) => (
              <li key={warning}>
                <Prose text={warning} />
              </li>
            ))}
          </ul>
        </section>
      )}
    </>
  );
}

export function FindingText({ finding }: { finding: Finding }): VNode {
  const { number, rule, widths, onlyWith = [], message, fix } = finding;
  return (
    <>
      <span class="finding-head">
        <span class="number">{number}</span>
        <strong class="mono">{rule}</strong>
        <span class="muted mono cut push">{[`at ${widths.join(", ")}`, ...onlyWith].join(" · ")}</span>
      </span>
      <span>
        <Prose text={message} />
      </span>
      <span class="muted">
        <strong>Fix</strong> <Prose text={fix} />
      </span>
      <Place {...finding} />
    </>
  );
}

/** A line of a file, by the file's name. */
export function Place({ file, line }: { file?: string | null; line?: number | null }): VNode | null {
  if (!file) return null;
  return (
    <span class="place" title={file}>
      {fileName(file)}
      {line != null && `:${line}`}
    </span>
  );
}
