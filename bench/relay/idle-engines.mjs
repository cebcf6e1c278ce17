// Holds engines connected from a process of their own, so that their heartbeats do not slow the measuring client.
import { SERVERS } from "./servers.mjs";

const [server, home, count] = process.argv.slice(2);
for (let number = 1; number <= Number(count); number++) await SERVERS[server].engine(home, number);
console.log("joined");
