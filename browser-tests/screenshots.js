// Makes the pictures in docs/images.

import { fileURLToPath } from "node:url";
import { button, pick, STUDIO, typeInCell, untilDone } from "./studio/page.js";
import { launch, make, open, scrub } from "./support.js";

const browser = await launch();
const path = (name) => fileURLToPath(new URL(`../docs/images/${name}.png`, import.meta.url));

const armies = [
  "Warlord, 2 Lancer + Sword, Healer, Vampire, Wizard",
  "3 Knight, Healer, 2 Defender, 2 Vampire, Warrior",
];
const { page: replay } = await open(browser, make(["fight", ...armies]).file, { reducedMotion: "reduce" });
await scrub(replay, 0.06);
for (const key of ["n", "ArrowRight", "ArrowRight"]) await replay.keyboard.press(key);
await replay.getByText("Show how it ends").click();
await replay.evaluate(() => scrollTo(0, 0));
await replay.locator(".battle").screenshot({ path: path("replay") });

const { page: world } = await open(browser, make(["world", "--size", "100x64", "--seed", "1"]).file, {
  colorScheme: "dark",
});
await scrub(world, 0.12);
await world.keyboard.press("d");
await world.locator(".timeline").blur();
await world.locator(".player").screenshot({ path: path("world") });

const { page: field } = await open(browser, make(["run", "bridge", "--seed", "1"]).file, { reducedMotion: "reduce" });
await scrub(field, 0.3);
await field.locator(".timeline").blur();
await field.locator(".player").screenshot({ path: path("field") });

const studio = await browser.newPage({ viewport: { width: 1320, height: 740 } });
await studio.goto(STUDIO);
await untilDone(studio);
await studio.screenshot({ path: path("studio") });

await studio.emulateMedia({ colorScheme: "dark" });
await pick(studio, "Auto battler");
await untilDone(studio);
for (const name of ["Pin", "Design"]) await button(studio, name).click();
await typeInCell(studio, "Bramble", "health", "40");
await studio.locator(".shift").first().waitFor();
await untilDone(studio);
await studio.screenshot({ path: path("studio-design") });

await browser.close();
