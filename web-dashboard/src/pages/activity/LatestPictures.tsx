import type { VNode } from "preact";
import { useState } from "preact/hooks";
import { useCalls } from "../../api/calls.ts";
import type { Call } from "../../api/types.ts";
import { fileName } from "../../lib/format.ts";
import { href } from "../../lib/route.ts";
import { KeptPicture } from "../../ui/KeptPicture.tsx";
import { Relative } from "../../ui/Time.tsx";
import { CallDetails } from "./CallDetails.tsx";

const SHOWN = 4;

export function LatestPictures(): VNode | null {
  const calls = useCalls({ pictures: true }).value?.calls.slice(0, SHOWN) ?? [];
  const [opened, setOpened] = useState<Call>();
  if (calls.length === 0) return null;
  return (
    <section class="latest stack">
      <div class="row">
        <h2>What agents saw last</h2>
        <a class="push" href={href(["activity"])}>
          All activity
        </a>
      </div>
      <ul class="gallery">
        {calls.map((call) => (
          <li key={call.id}>
            <button type="button" class="card" onClick={() => setOpened(call)}>
              <span class="plate viewfinder">
                <KeptPicture call={call} position={call.pictures.at(-1) ?? 0} alt="" />
              </span>
              <strong class="cut">{fileName(call.target ?? call.task ?? call.tool)}</strong>
              <small class="cut">
                {call.caller} · {call.projectName} · <Relative at={call.startedMs} />
              </small>
            </button>
          </li>
        ))}
      </ul>
      {opened && <CallDetails call={opened} onClose={() => setOpened(undefined)} />}
    </section>
  );
}
