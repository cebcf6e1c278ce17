import { render } from "preact";
import "./styles.css";
import { connect } from "./api/live.ts";
import { App } from "./shell/App.tsx";

const root = document.getElementById("app");
if (root) render(<App />, root);
void connect();
