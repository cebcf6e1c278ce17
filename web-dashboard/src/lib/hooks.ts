import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export interface Loaded<T> {
  /** Stays while it is being refreshed, so that nothing flickers. */
  value: T | undefined;
  error: Error | undefined;
  loading: boolean;
  retry: () => void;
}

interface Outcome<T> {
  subject: string;
  attempt: string;
  value?: T;
  error?: Error;
}

export function asError(thrown: unknown): Error {
  return thrown instanceof Error ? thrown : new Error(String(thrown));
}

/**
 * Loads something. A new `subject` discards what was loaded; a new `version` refreshes it.
 * Nothing is asked for while `load` is absent.
 */
export function useLoad<T>(
  load: ((signal: AbortSignal) => Promise<T>) | undefined,
  subject: string,
  version: string | number = 0,
): Loaded<T> {
  const [retries, setRetries] = useState(0);
  const [outcome, setOutcome] = useState<Outcome<T>>();
  const attempt = `${version}/${retries}`;
  const known = outcome?.subject === subject ? outcome : undefined;
  const due = load !== undefined && known?.attempt !== attempt;

  useEffect(() => {
    if (!due) return;
    const controller = new AbortController();
    const settle = (result: Pick<Outcome<T>, "value" | "error">): void => {
      if (!controller.signal.aborted) setOutcome({ subject, attempt, ...result });
    };
    load(controller.signal).then(
      (value) => settle({ value }),
      (thrown: unknown) => settle({ error: asError(thrown) }),
    );
    return () => controller.abort();
  }, [subject, attempt, due]);

  return {
    value: known?.value,
    error: due ? undefined : known?.error,
    loading: due,
    retry: () => setRetries(retries + 1),
  };
}

/** Whether the element is on the screen, or nearly. */
export function useInView<E extends Element>(): [RefObject<E | null>, boolean] {
  const ref = useRef<E>(null);
  const [inView, setInView] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((entries) => setInView(entries.at(-1)?.isIntersecting ?? false), {
      rootMargin: "120px",
    });
    if (ref.current) observer.observe(ref.current);
    return () => observer.disconnect();
  }, []);
  return [ref, inView];
}

export interface Size {
  width: number;
  height: number;
}

export function useSize<E extends Element>(): [RefObject<E | null>, Size] {
  const ref = useRef<E>(null);
  const [size, setSize] = useState({ width: 0, height: 0 });
  useLayoutEffect(() => {
    const element = ref.current;
    if (!element) return;
    const measure = (): void => setSize({ width: element.clientWidth, height: element.clientHeight });
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    measure();
    return () => observer.disconnect();
  }, []);
  return [ref, size];
}

export function useTitle(title: string): void {
  useEffect(() => {
    document.title = `${title} · uihub`;
  }, [title]);
}
