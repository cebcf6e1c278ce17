import type { Capture } from "../dom/capture.ts";
import { fail } from "../failure.ts";
import type { Handler } from "../link/dispatcher.ts";
import type { LogBuffer } from "../tasks/logs.ts";
import { quote } from "../text.ts";
import { interact } from "./interact.ts";
import { checkStage, effectOf } from "./stage.ts";
import type { InteractRequest, ViewRequest } from "./types.ts";
import { view } from "./view.ts";

export const UI_METHODS = ["ui.targets", "ui.view", "ui.interact"];

interface Page {
  target: { id: string; name: string; path: string };
  logs: LogBuffer;
  capture?: Capture;
}

export function uiHandler(method: string, params: unknown, page: Page): Handler {
  switch (method) {
    case "ui.targets":
      return { effect: "look", run: () => ({ live: [page.target] }) };
    case "ui.view": {
      const request = params as ViewRequest;
      checkStage(request.stage, request.viewports ?? [], page.target.id);
      return { effect: effectOf(request), run: (call) => view(request, page.capture, call) };
    }
    case "ui.interact": {
      const request = params as InteractRequest;
      checkStage(request.stage, request.viewport ? [request.viewport] : [], page.target.id);
      return { effect: "act", run: (call) => interact(request, page, call) };
    }
    default:
      return fail("unsupported", `A page does not answer ${quote(method)}.`);
  }
}
