import { render } from "preact";
import "./styles.css";
import { start } from "./api/live.ts";
import { ignoreRepeatedPresses } from "./lib/presses.ts";
import { App } from "./shell/App.tsx";

const root = document.getElementById("app");
if (root) render(<App />, root);
ignoreRepeatedPresses();
void start();
