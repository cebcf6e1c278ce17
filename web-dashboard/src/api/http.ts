import type { Failure } from "./types.ts";

/** Relative, so that the page also works under a proxy's prefix. */
export const API = "api/dashboard/";

/** The hub, or an engine behind it, said no. */
export class Refusal extends Error {
  readonly code: string;

  constructor({ code, message }: Failure) {
    super(message);
    this.code = code;
  }
}

export async function request<T>(method: "GET" | "POST" | "DELETE", path: string, body?: unknown): Promise<T> {
  const response = await fetch(API + path, {
    method,
    // Another site's page cannot send a header of its own choosing, so this one vouches for the request.
    headers: { "content-type": "application/json", "x-uihub-dashboard": "1" },
    body: body === undefined ? undefined : JSON.stringify(body),
  }).catch(() => {
    throw new Error("The hub did not answer. Check that it is running.");
  });
  const reply: unknown = await response.json().catch(() => undefined);
  if (response.ok) return reply as T;
  const failure = (reply as { error?: Failure } | undefined)?.error;
  throw failure ? new Refusal(failure) : new Error(`The hub answered with status ${response.status}.`);
}
