// A process's memory in MiB. Only Linux tells.
import { readFileSync } from "node:fs";

function read(field, pid) {
  const [, kibibytes] = new RegExp(`${field}:\\s*(\\d+)`).exec(readFileSync(`/proc/${pid}/status`, "utf8"));
  return Number(kibibytes) / 1024;
}

export const residentMiB = (pid) => read("VmRSS", pid);
export const peakMiB = (pid) => read("VmHWM", pid);
