// Measures how soon a click shows, and how long thinking holds up the page. docs/web.md has the figures.

import { DESKTOP, PHONE, Tab, browser, inProfile } from "./browser.js";

const CLICKS = 15;

/** From a press until the frame that shows it has been painted, and all the tasks that took 50 ms or more. */
function watch() {
  const times = { clicks: /** @type {number[]} */ ([]), longTasks: /** @type {number[]} */ ([]) };
  addEventListener("pointerdown", ({ timeStamp }) => {
    requestAnimationFrame(() => setTimeout(() => times.clicks.push(performance.now() - timeStamp)));
  });
  const observer = new PerformanceObserver((list) => times.longTasks.push(...list.getEntries().map((it) => it.duration)));
  observer.observe({ type: "longtask" });
  return times;
}

for (const [screen, options] of Object.entries({ DESKTOP, PHONE })) {
  for (const [game, level, move] of [
    ["twoeat", "Perfect", "b1-b2"],
    ["flip", "Master", "f5"],
    ["gomoku", "Master", "h8"],
  ]) {
    await inProfile(options, async (context) => {
      const tab = await Tab.open(context, `?play=${game}&seed=1`);
      await tab.choose("Level", level);
      const times = await tab.page.evaluateHandle(watch);
      for (let count = 0; count < CLICKS; count++) {
        await tab.play(move);
        await tab.keys("q");
      }
      const { clicks, longTasks } = await times.jsonValue();
      const [median, most] = [clicks.length >> 1, -1].map((at) => clicks.sort((a, b) => a - b).at(at)?.toFixed(0));
      console.log(`${screen} ${game}: median ${median} ms, most ${most} ms; long tasks: ${longTasks.length}`);
    });
  }
}
await browser.close();
