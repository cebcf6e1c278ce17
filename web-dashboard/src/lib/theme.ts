import { computed, effect, signal } from "@preact/signals";

type Theme = "light" | "dark";

const STORAGE_KEY = "uihub.theme";

const darkQuery = matchMedia("(prefers-color-scheme: dark)");
const system = signal<Theme>(darkQuery.matches ? "dark" : "light");
darkQuery.addEventListener("change", (event) => (system.value = event.matches ? "dark" : "light"));

const chosen = signal(localStorage.getItem(STORAGE_KEY));

export const theme = computed<Theme>(() =>
  chosen.value === "light" || chosen.value === "dark" ? chosen.value : system.value,
);

effect(() => {
  document.documentElement.dataset.theme = theme.value;
});

/** Switching back to the system's theme follows the system again. */
export function toggleTheme(): void {
  const next = theme.value === "dark" ? "light" : "dark";
  chosen.value = next === system.value ? null : next;
  if (chosen.value) localStorage.setItem(STORAGE_KEY, chosen.value);
  else localStorage.removeItem(STORAGE_KEY);
}
