// Measures how soon a click shows, and how long thinking holds up the page. docs/web.md has the figures.

import { DESKTOP, PHONE, Tab, browser, inProfile } from "./browser.js";

const CLICKS = 15;
const LARGE = { viewport: { width: 1920, height: 1080 } };

/**
 * An event of Chromium's trace: its start and length in microseconds, by the clock and by its thread's processor time.
 * @typedef {{ name: string, pid: number, tid: number, ts: number, dur: number, tts: number, tdur?: number,
 *   args: { data?: { type?: string } } }} TraceEvent
 */

/** @param {number[]} times */
function summary(times) {
  const sorted = times.map((time) => Math.round(time / 1000)).sort((a, b) => a - b);
  return `median ${sorted[sorted.length >> 1]} ms, longest ${sorted.at(-1)} ms`;
}

/** From each press until the page has handed over its next frame. @param {TraceEvent[]} events */
function report(events) {
  const presses = events.filter(({ name, args }) => name === "EventDispatch" && args.data?.type === "pointerdown");
  const own = events.filter(({ pid, tid, tdur }) => pid === presses[0].pid && tid === presses[0].tid && tdur);
  const commits = own.filter(({ name }) => name === "Commit").sort((a, b) => a.ts - b.ts);
  const clicks = presses.map((press) => {
    const commit = commits.find(({ ts }) => ts > press.ts);
    if (!commit) throw new Error("a press has no frame after it");
    return { clock: commit.ts + commit.dur - press.ts, processor: commit.tts + (commit.tdur ?? 0) - press.tts };
  });
  const tasks = own.filter(({ name }) => name === "RunTask").map(({ tdur = 0 }) => tdur);
  console.log(`  a click, by the clock:        ${summary(clicks.map(({ clock }) => clock))}`);
  console.log(`  a click, by processor time:   ${summary(clicks.map(({ processor }) => processor))}`);
  console.log(`  any task, by processor time:  longest ${Math.round(Math.max(...tasks) / 1000)} ms`);
}

for (const [screen, options] of Object.entries({ DESKTOP, LARGE, PHONE })) {
  for (const [game, level, move] of [
    ["twoeat", "Perfect", "b1-b2"],
    ["flip", "Master", "f5"],
    ["gomoku", "Master", "h8"],
  ]) {
    await inProfile({ ...options, keepsPauses: true }, async (context) => {
      const tab = await Tab.open(context, `?play=${game}&seed=1`);
      await tab.choose("Level", level);
      await browser.startTracing(tab.page, { categories: ["devtools.timeline", "disabled-by-default-devtools.timeline"] });
      for (let count = 0; count < CLICKS; count++) {
        await tab.play(move);
        await tab.keys("q");
      }
      console.log(screen, game);
      report(JSON.parse(String(await browser.stopTracing())).traceEvents);
    });
  }
}
await browser.close();
