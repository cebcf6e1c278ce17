import type { VNode } from "preact";
import { API, request } from "../../api/http.ts";
import { epoch } from "../../api/live.ts";
import type { Reach } from "../../api/types.ts";
import { useLoad, type Loaded } from "../../lib/hooks.ts";
import { Facts } from "../../ui/controls.tsx";
import { Snippet } from "../../ui/Copy.tsx";
import { Icon } from "../../ui/Icon.tsx";
import { Empty, Loading, Problem } from "../../ui/states.tsx";
import { GrantForm } from "./GrantForm.tsx";
import { TokenTable, useTokens } from "./TokenTable.tsx";

export function useReach(): Loaded<Reach> {
  return useLoad(() => request<Reach>("GET", "reach"), "reach", epoch.value);
}

export function Invites(): VNode {
  const tokens = useTokens();
  const { value: reach, error, retry } = useReach();
  if (error) return <Problem error={error} retry={retry} />;
  if (!reach) return <Loading what="Reading the hub’s addresses" />;
  const { urls, hasCa } = reach;
  if (urls.length === 0) {
    return (
      <Empty icon="link" title="This hub serves only its own machine">
        <p>To invite teammates, start it with HTTPS and discovery on your network.</p>
        <Snippet label="the command" text="uihub serve --lan" />
      </Empty>
    );
  }
  return (
    <div class="beside">
      <GrantForm kind="invite" role="editor" onMade={tokens.retry} />
      <div class="stack">
        <section class="panel padded stack">
          <h2>How other machines reach this hub</h2>
          <Facts
            facts={{
              Addresses: urls.map((url) => (
                <code key={url} class="cut">
                  {url}
                </code>
              )),
            }}
          />
          {hasCa && (
            <div class="row">
              <p class="muted ca-about">
                An invite brings its own trust. Browsers, and MCP clients that dial the hub themselves, need its
                certificate authority.
              </p>
              <a class="button" href={`${API}ca.pem`} download>
                <Icon name="download" />
                Download the CA
              </a>
            </div>
          )}
        </section>
        <TokenTable tokens={tokens} only="invite" />
      </div>
    </div>
  );
}
