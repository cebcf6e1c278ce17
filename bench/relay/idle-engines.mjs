// Holds engines connected from a process of their own, so that their heartbeats do not slow the measuring client.
import { SERVERS } from "./servers.mjs";

const [server, home, port, count] = process.argv.slice(2);
let dialled = 0;
async function dialSome() {
  while (dialled < Number(count)) await SERVERS[server].engine({ home, port }, ++dialled);
}
await Promise.all(Array.from({ length: 32 }, dialSome));
console.log("joined");
