import "#pages/style/page.css";
import "#pages/style/chart.css";
import "#pages/style/heat.css";
import "#pages/style/player.css";
import "./style/frame.css";
import "./style/scoreboard.css";
import "./style/play.css";
import "./style/design.css";
import "./style/lab.css";
import "./style/overlays.css";

import { render } from "preact";
import { element, find } from "#pages/script/basics.js";
import { desk } from "./engine/desk.ts";
import { compileEngine } from "./engine/engine.ts";
import { keepOneReady } from "./engine/pool.ts";
import { followOdds } from "./state/odds.ts";
import { openAddress } from "./state/screen.ts";
import { resumeWork, startWork } from "./state/work.ts";
import { Studio } from "./ui/Studio.tsx";

const root = find(document, "#studio", HTMLElement);

async function start(): Promise<void> {
  await compileEngine();
  keepOneReady();
  if (!(await openAddress()) && !resumeWork()) {
    const [first] = await desk("gallery");
    startWork(first.title, first.text, true);
  }
  followOdds();
  addEventListener("hashchange", openAddress);
  root.replaceChildren();
  render(<Studio />, root);
}

start().catch((error) => {
  const words = `Warmath Studio cannot start (${error}). It needs a browser from 2024 or later, with WebAssembly on.`;
  root.replaceChildren(element("p", "starting", words));
});
