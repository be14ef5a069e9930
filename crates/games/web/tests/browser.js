// Drives Chromium as a player would: by the roles and names that a screen reader has too.

/** @import { BrowserContext, BrowserContextOptions, Page } from "playwright-core" */
/** @import { AddressInfo, Socket } from "node:net" */
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { connect, createServer } from "node:net";
import { chromium } from "playwright-core";

/** `cargo xtask web --test` sets these. */
export const { SITE = "", CHROMIUM, SCREENSHOTS } = process.env;
export const DESKTOP = { viewport: { width: 1280, height: 720 } };
export const PHONE = { viewport: { width: 390, height: 700 }, deviceScaleFactor: 3, hasTouch: true, isMobile: true };

export const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });

/** A file of the repository's folder `tests`. @param {string} path */
export const fixture = (path) => readFile(new URL(`../../../../tests/${path}`, import.meta.url));

/** A second way to the site, which can be cut. Playwright's own offline mode leaves a service worker online. */
export async function openRelay() {
  /** @type {Socket[]} */
  const sockets = [];
  const address = new URL(SITE);
  const relay = createServer((near) => {
    const far = connect(Number(new URL(SITE).port), address.hostname);
    sockets.push(near, far);
    near.on("error", () => far.destroy()).pipe(far);
    far.on("error", () => near.destroy()).pipe(near);
  });
  await once(relay.listen(0, address.hostname).unref(), "listening");
  address.port = String(/** @type {AddressInfo} */ (relay.address()).port);
  return { address: address.href, cut: () => (relay.close(), sockets.forEach((socket) => socket.destroy())) };
}

/**
 * Runs `test` in a new profile. It fails if a page has an error, or asks for anything outside the site.
 * @param {BrowserContextOptions} options @param {(context: BrowserContext) => Promise<void>} test
 */
export async function inProfile(options, test) {
  const { baseURL = SITE } = options;
  const context = await browser.newContext({ baseURL, locale: "en-GB", timezoneId: "UTC", serviceWorkers: "block", ...options });
  /** @type {string[]} */
  const faults = [];
  context.on("weberror", (error) => faults.push(String(error.error())));
  context.on("console", (line) => /OTS|Content Security/.test(line.text()) && faults.push(line.text()));
  context.on("request", (request) => request.url().startsWith(baseURL) || faults.push(request.url()));
  context.setDefaultTimeout(60_000);
  try {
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
    await tab.page.goto(address || "./");
    await tab.settle();
    return tab;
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

  /** The names of the cells that hold `content`. @param {string} content */
  cells(content) {
    return this.page.evaluate((it) => [...document.querySelectorAll(`[aria-label$=", ${it}"]`)].map(({ id }) => id), content);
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
