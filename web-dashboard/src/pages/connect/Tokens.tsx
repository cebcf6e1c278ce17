import type { VNode } from "preact";
import { GrantForm } from "./GrantForm.tsx";
import { TokenTable, useTokens } from "./TokenTable.tsx";

export function Tokens(): VNode {
  const tokens = useTokens();
  return (
    <div class="beside">
      <GrantForm kind="token" role="look" onMade={tokens.retry} />
      <TokenTable tokens={tokens} />
    </div>
  );
}
