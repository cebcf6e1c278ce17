/** Engines answer on their main thread, so the page asks each for one thing at a time. */

export type Urgency = "now" | "later";

interface Job {
  urgency: Urgency;
  signal: AbortSignal;
  start: () => Promise<void>;
  drop: () => void;
}

/** One queue for each key. What the user waits for goes first, and what was given up never starts. */
export class Lanes {
  readonly #waiting = new Map<string, Job[]>();

  run<T>(key: string, urgency: Urgency, signal: AbortSignal, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      const job = {
        urgency,
        signal,
        start: () => work().then(resolve, reject),
        drop: () => reject(new DOMException("Given up", "AbortError")),
      };
      const lane = this.#waiting.get(key);
      if (lane) lane.push(job);
      else void this.#drain(key, [job]);
    });
  }

  async #drain(key: string, lane: Job[]): Promise<void> {
    this.#waiting.set(key, lane);
    for (let job = takeNext(lane); job; job = takeNext(lane)) {
      if (job.signal.aborted) job.drop();
      else await job.start();
    }
    this.#waiting.delete(key);
  }
}

function takeNext(lane: Job[]): Job | undefined {
  const urgent = lane.findIndex((job) => job.urgency === "now");
  return lane.splice(Math.max(urgent, 0), 1)[0];
}
