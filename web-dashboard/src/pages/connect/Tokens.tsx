import type { VNode } from "preact";
import { GrantForm } from "./GrantForm.tsx";
import { TokenTable } from "./TokenTable.tsx";

export function Tokens(): VNode {
  return (
    <div class="beside">
      <GrantForm kind="token" role="look" />
      <TokenTable />
    </div>
  );
}
