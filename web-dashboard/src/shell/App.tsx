import type { VNode } from "preact";
import { useEffect, useErrorBoundary, useRef } from "preact/hooks";
import { connection } from "../api/http.ts";
import { epoch, session } from "../api/live.ts";
import type { Session } from "../api/types.ts";
import { asError } from "../lib/hooks.ts";
import { href, route } from "../lib/route.ts";
import { ActivityPage } from "../pages/activity/ActivityPage.tsx";
import { ConnectPage } from "../pages/connect/ConnectPage.tsx";
import { ProjectPage } from "../pages/project/ProjectPage.tsx";
import { ProjectsPage } from "../pages/projects/ProjectsPage.tsx";
import { Empty, Loading, Problem } from "../ui/states.tsx";
import { SignIn } from "./SignIn.tsx";
import { TopBar } from "./TopBar.tsx";

export function App(): VNode {
  if (session.value === null) return <SignIn />;
  if (session.value) return <Shell session={session.value} />;
  return (
    <main>
      <Loading what={connection.value === "away" ? "The hub is away. Waiting for it" : "Reaching the hub"} />
    </main>
  );
}

function Shell({ session }: { session: Session }): VNode {
  const main = useRef<HTMLElement>(null);
  const place = href(route.value.path);
  const shown = useRef(place);
  useEffect(() => {
    if (shown.current === place) return;
    shown.current = place;
    scrollTo(0, 0);
    main.current?.focus({ preventScroll: true });
  }, [place]);

  return (
    <div class="shell" data-connection={connection.value}>
      <button type="button" class="button primary skip" onClick={() => main.current?.focus()}>
        Skip to the content
      </button>
      <TopBar session={session} />
      <main ref={main} tabIndex={-1}>
        {connection.value === "away" && (
          <p class="away" role="alert">
            <span class="spinner" />
            The hub is away. This is what it last said; the page reconnects by itself.
          </p>
        )}
        {epoch.value === 0 ? <Loading what="Reaching the hub" /> : <Page key={place} session={session} />}
      </main>
    </div>
  );
}

function Page({ session }: { session: Session }): VNode {
  const [thrown, retry] = useErrorBoundary() as [unknown, () => void];
  if (thrown) {
    return (
      <div class="page">
        <Problem error={asError(thrown)} retry={retry} />
      </div>
    );
  }

  const [section = "projects", item, tab] = route.value.path;
  if (section === "projects") return item ? <ProjectPage id={item} tab={tab} /> : <ProjectsPage />;
  if (section === "activity") return <ActivityPage />;
  if (section === "connect") return <ConnectPage session={session} tab={item} />;
  return (
    <Empty icon="search" title="There is no such page">
      <a class="button" href={href([])}>
        See the projects
      </a>
    </Empty>
  );
}
