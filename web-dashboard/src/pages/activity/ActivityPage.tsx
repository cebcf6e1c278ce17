import type { VNode } from "preact";
import { useTitle } from "../../lib/hooks.ts";
import { CallLog } from "./CallLog.tsx";

export function ActivityPage(): VNode {
  useTitle("Activity");
  return (
    <div class="page">
      <div class="page-head">
        <div>
          <h1>Activity</h1>
          <p>Each call as it ends, with the pictures that the agent was shown.</p>
        </div>
      </div>
      <CallLog />
    </div>
  );
}
