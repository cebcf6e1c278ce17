import type { VNode } from "preact";
import { projectsById } from "../../api/live.ts";
import type { Project } from "../../api/types.ts";
import { duration } from "../../lib/format.ts";
import { useTitle } from "../../lib/hooks.ts";
import { href, route } from "../../lib/route.ts";
import { Facts, Tabs, type Tab } from "../../ui/controls.tsx";
import { Prose } from "../../ui/Prose.tsx";
import { Empty, Notice } from "../../ui/states.tsx";
import { CallLog } from "../activity/CallLog.tsx";
import { Branch, commitName, ConsentTag, EngineMark, engineName, State } from "../projects/parts.tsx";
import { Tasks } from "../tasks/Tasks.tsx";
import { Viewer } from "../viewer/Viewer.tsx";
import { Gallery } from "./Gallery.tsx";

export function ProjectPage({ id, tab }: { id: string; tab: string | undefined }): VNode {
  const project = projectsById.value.get(id);
  const { target } = route.value.query;
  if (!project) return <Absent id={id} />;
  if (tab === "view" && target) return <Viewer key={target} project={project} target={target} />;

  const tabs: Tab[] = [
    { label: "Screens", icon: "image", href: href(["projects", id]), current: tab !== "tasks" && tab !== "activity" },
    { label: "Tasks", icon: "play", href: href(["projects", id, "tasks"]), current: tab === "tasks" },
    { label: "Activity", icon: "activity", href: href(["projects", id, "activity"]), current: tab === "activity" },
  ];
  return (
    <div class="page">
      <Heading project={project} />
      <Tabs label="Project" tabs={tabs} />
      {tab === "tasks" ? (
        <Tasks project={project} />
      ) : tab === "activity" ? (
        <CallLog project={id} />
      ) : (
        <Gallery project={project} />
      )}
    </div>
  );
}

function Absent({ id }: { id: string }): VNode {
  useTitle("Not connected");
  return (
    <Empty icon="connect" title="This project is not connected">
      <p>
        <code>{id}</code> has left, or your token does not cover it. This page comes back when it joins.
      </p>
      <a class="button" href={href([])}>
        See the projects
      </a>
    </Empty>
  );
}

function Heading({ project }: { project: Project }): VNode {
  const { info, status, latencyMs } = project;
  const { revision, warnings = [] } = status;
  useTitle(info.name);
  return (
    <>
      <div class="project-heading">
        <EngineMark info={info} />
        <div>
          <h1>{info.name}</h1>
          <p class="muted mono cut">{info.path || info.id}</p>
        </div>
        <State project={project} />
        {status.activity && <span class="tag cut">{status.activity}</span>}
      </div>
      <Facts
        facts={{
          Engine: engineName(info),
          Host: info.host,
          Machine: info.machine,
          Owner: info.owner,
          Branch: revision && <Branch revision={revision} />,
          Commit: revision && <span class="mono">{commitName(revision)}</span>,
          Consent: <ConsentTag consent={status.consent} />,
          Latency: latencyMs != null && <span class="mono">{duration(latencyMs)}</span>,
          Id: <span class="mono">{info.id}</span>,
        }}
      />
      {warnings.map((warning) => (
        <Notice key={warning} tone="warn" icon="alert">
          <Prose text={warning} />
        </Notice>
      ))}
    </>
  );
}
