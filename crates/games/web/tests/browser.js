// Drives Chromium as a player would: by the roles and names that a screen reader has too.

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { chromium } from "playwright-core";

/** `cargo xtask web --test` sets these. */
export const { SITE = "", CHROMIUM, SCREENSHOTS } = process.env;
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
/** The end of the question before a game is replaced. */
export const ABANDON = "Give it up?";

export const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/** A file of the repository's folder `tests`. @param {string} path */
export const fixture = (path) => readFile(new URL(`../../../../tests/${path}`, import.meta.url));

/** In a page, has the clock leap over the pause before the computer's move, and over the frames of a slide. */
function skipPauses() {
  const [now, wait] = [performance.now.bind(performance), setTimeout];
  let skipped = 0;
  performance.now = () => now() + skipped;
  /** @type {(act: () => void, time?: number) => unknown} */
  const leap = (act, time = 0) => (time < 1000 ? ((skipped += time), wait(act)) : wait(act, time));
  Object.assign(window, { setTimeout: leap });
}

/**
 * Runs `test` in a new profile. It fails if a page has an error, or asks for anything outside the site.
 * @param {BrowserContextOptions & { keepsPauses?: boolean }} options
 * @param {(context: BrowserContext) => Promise<void>} test
 */
export async function inProfile({ keepsPauses, ...options }, test) {
  const { baseURL = SITE } = options;
  const context = await browser.newContext({ baseURL, locale: "en-GB", timezoneId: "UTC", serviceWorkers: "block", ...options });
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => /OTS|Content Security/.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
  context.setDefaultTimeout(60_000);
  try {
    if (!keepsPauses) await context.addInitScript(skipPauses);
    await test(context);
    assert.deepEqual(faults, []);
  } finally {
    await context.close();
  }
}

/** A tab with a game in it. */
export class Tab {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
    this.dialog = page.locator("dialog").last();
  }

  /** @param {BrowserContext} context @param {string} address */
  static async open(context, address) {
    const tab = new Tab(await context.newPage());
    await tab.visit(address);
    return tab;
  }

  /** @param {string} address */
  async visit(address) {
    await this.page.goto(address || "./");
    await this.settle();
  }

  /** Waits until the board shows, and the computer has nothing more to do. */
  async settle() {
    await this.page.waitForFunction(() => document.querySelector("[data-state=idle] [role=gridcell]"), null, { polling: 20 });
  }

  async reload() {
    await this.page.reload();
    await this.settle();
  }

  /** @param {string} text */
  async expectPlaque(text) {
    await this.page.locator("#lines").getByText(text).first().waitFor({ state: "attached" });
  }

  /** Waits for a box that says `text`, and presses one of its buttons. @param {string | RegExp} text */
  async answer(text, button = "Ok") {
    await this.page.getByRole("alertdialog").filter({ hasText: text }).getByRole("button", { name: button }).click();
  }

  /** @param {string} name */
  async press(name) {
    await this.dialog.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} menu @param {string} item */
  async choose(menu, item) {
    await this.page.getByRole("menuitem", { name: menu, exact: true }).click();
    await this.page.getByRole("menu").getByText(item).first().click();
  }

  /** @param {string[]} keys */
  async keys(...keys) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** @param {string} cell @returns {Promise<[number, number]>} */
  centre(cell) {
    return this.page.evaluate((id) => {
      const { x, y, width, height } = document.getElementById(id)?.getBoundingClientRect() ?? new DOMRect();
      return /** @type {[number, number]} */ ([x + width / 2, y + height / 2]);
    }, cell);
  }

  /** Clicks the cells of each move, such as `b1-b2`, and waits for the reply. @param {string} moves */
  async play(moves) {
    for (const move of moves.split(" ")) {
      for (const cell of move.split("-")) await this.page.mouse.click(...(await this.centre(cell)));
      await this.settle();
    }
  }

  /** Plays until the game is over. @param {() => Promise<void>} move */
  async playOut(move) {
    await this.settle();
    for (let moves = 0; !/You win|Computer wins|Drawn game/.test(await this.page.locator("#lines").innerText()); moves++) {
      assert.ok(moves < 120, "the game does not end");
      await move();
    }
  }

  /** The names of the cells that hold `content`. @param {string} content */
  cells(content) {
    return this.page.evaluate((it) => [...document.querySelectorAll(`[aria-label*=", ${it}"]`)].map(({ id }) => id), content);
  }

  /** What a screen reader has been told, with the latest last. */
  announcements() {
    return this.page.getByRole("log").locator("p").allTextContents();
  }

  async position() {
    return `${await this.cells("White")} / ${await this.cells("Black")}`;
  }

  /** @param {string} menu @param {string} item */
  async download(menu, item) {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.choose(menu, item)]);
    return { name: download.suggestedFilename(), bytes: await readFile(await download.path()) };
  }

  /** @param {string} name @param {Buffer} buffer */
  async openFile(name, buffer) {
    const [chooser] = await Promise.all([this.page.waitForEvent("filechooser"), this.choose("Game", "Open a file")]);
    await chooser.setFiles({ name, buffer, mimeType: "application/octet-stream" });
  }

  /** Keeps a screenshot to look at. @param {string} name */
  async photograph(name) {
    await this.page.screenshot({ path: `${SCREENSHOTS}/web-${name}.png` });
  }
}
