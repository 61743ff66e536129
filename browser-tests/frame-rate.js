// Measures how smoothly a battle plays: node frame-rate.js world --orcs 5000 --elves 5000 --size 1000

import { statSync } from "node:fs";
import { launch, make, open } from "./support.js";

const { file } = make(process.argv.slice(2));
const browser = await launch();
const began = performance.now();
const { page } = await open(browser, file);
console.log(`${statSync(file).size} bytes, ready in ${Math.round(performance.now() - began)} ms`);
for (const speed of ["1", "16"]) {
  await page.getByLabel("Go to the start").click();
  await page.locator(".speed").selectOption(speed);
  await page.getByLabel("Play or pause").click();
  const rate = await page.evaluate(async () => {
    let frames = 0;
    for (const end = performance.now() + 3000; performance.now() < end; frames++)
      await new Promise(requestAnimationFrame);
    return frames / 3;
  });
  console.log(`${rate.toFixed(0)} frames a second at ${speed}x`);
}
await browser.close();
