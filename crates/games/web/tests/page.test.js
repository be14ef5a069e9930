// The site in Chromium. Run it with `cargo xtask web --test`.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, Tab, browser, fixture, inProfile, openRelay } from "./browser.js";

after(() => browser.close());

const OVER = /You win|Computer wins|Drawn game/;
const ABANDON = "Give it up?";

/** Plays until the game is over. @param {Tab} tab @param {() => Promise<void>} move */
async function playOut(tab, move) {
  await tab.settle();
  for (let moves = 0; !OVER.test(await tab.page.locator("#lines").innerText()); moves++) {
    assert.ok(moves < 120, "the game does not end");
    await move();
  }
}

/** The text that a scenario expects the 8086 to export. @param {string} name */
async function exportedBy(name) {
  const script = String(await fixture(`scenarios/${name}.scenario`));
  return JSON.parse(/^expect file \S+ is (".*")$/m.exec(script)?.[1] ?? "");
}

test("Two Eat One is lost against Perfect, whose table loads only then, and also offline", async (t) => {
  const relay = await openRelay();
  t.after(relay.cut);
  await inProfile({ ...DESKTOP, baseURL: relay.address, serviceWorkers: "allow" }, async (context) => {
    /** @type {Set<string | undefined>} */
    const tables = new Set();
    context.on("request", (request) => request.url().endsWith(".TAB") && tables.add(request.url().split("/").pop()));
    const tab = await Tab.open(context, "?seed=1");
    await tab.page.waitForFunction(() => navigator.serviceWorker.controller);
    assert.equal(tables.size, 0);
    await tab.choose("Level", "Perfect");
    await tab.keys("v");
    await tab.expectPlaque("Verdict: draw");
    assert.deepEqual([...tables], ["TWOEATN.TAB"]);

    relay.cut();
    await tab.reload();
    await tab.expectPlaque("Verdict: draw");
    await tab.play("b1-b2 c1");
    await tab.photograph("twoeat");
    await tab.keys("Escape");
    await playOut(tab, async () => {
      for (const piece of await tab.cells("White")) {
        await tab.play(piece);
        const [target] = await tab.cells("legal move");
        if (target) return tab.play(target);
      }
    });
    await tab.expectPlaque("Computer wins");
    await tab.keys("z");
    await tab.answer("Cannot use the table TWOEATC.TAB. The server cannot be reached.");
    await tab.page.getByRole("link", { name: "Gomoku" }).click();
    await tab.expectPlaque("Five or more");
  });
});

test("a whole game of Flip is counted, and can be reviewed", () =>
  inProfile(DESKTOP, async (context) => {
    const tab = await Tab.open(context, "?play=flip&seed=1");
    // The page's clock leaps over each pause before the computer's move.
    await tab.page.evaluate(() => {
      const [now, wait] = [performance.now.bind(performance), setTimeout];
      let skipped = 0;
      performance.now = () => now() + skipped;
      Object.assign(window, { setTimeout: (/** @type {() => void} */ act, time = 0) => ((skipped += time), wait(act)) });
    });
    await playOut(tab, async () => tab.play((await tab.cells("legal move"))[0]));
    await tab.keys("g");
    await tab.expectPlaque("Mistakes:");
    await tab.keys("]");
    await tab.expectPlaque("Better:");
    await tab.photograph("flip-review");
    await tab.reload();
    await tab.choose("Level", "Statistics");
    assert.match(await tab.dialog.getByRole("row", { name: "Classic" }).innerText(), /^Classic\s+0\s+0\s+0\s+1\s+0%$/);
  }));

test("on a phone all fits, and a finger takes aim before it plays a whole game of Gomoku", () =>
  inProfile({ ...PHONE, locale: "zh-CN" }, async (context) => {
    const tab = await Tab.open(context, "?play=gomoku&seed=1");
    const tap = async (/** @type {string} */ cell) => tab.page.touchscreen.tap(...(await tab.centre(cell)));
    const sticksOut = () =>
      [...document.querySelectorAll("button, a, dialog, [role=gridcell], #lines span")]
        .map((element) => ({ text: element.textContent, box: element.getBoundingClientRect() }))
        .filter(({ box }) => box.left < 0 || box.top < 0 || box.right > 390 || box.bottom > 700);
    await tap("g7");
    await tap("h8");
    assert.deepEqual(await tab.cells("黑方"), []);
    await tap("h8");
    await tab.settle();
    assert.deepEqual(await tab.cells("黑方"), ["h8"]);
    await tap("a1");
    await tab.photograph("phone-gomoku-zh");
    assert.deepEqual(await tab.page.evaluate(sticksOut), []);

    await tab.choose("选项", "Language");
    await tab.dialog.getByRole("radio", { name: "English" }).check();
    await tab.press("确定");
    await tab.reload();
    await playOut(tab, async () => {
      const [cell] = await tab.cells("empty");
      await tap(cell);
      await tap(cell);
      await tab.settle();
    });
    await tab.expectPlaque("Computer wins");
    await tab.photograph("phone-gomoku");
    await tab.choose("Options", "Name and settings");
    await tab.photograph("phone-settings");
    const { width = 0 } = (await tab.dialog.boundingBox()) ?? {};
    assert.ok(width > 300 && width < 390);
    await tab.press("Cancel");
    assert.deepEqual(await tab.page.evaluate(sticksOut), []);
  }));

test("the keyboard alone reaches the menus, the dialogs, the lesson and the board, and moves are announced", () =>
  inProfile({ ...DESKTOP, locale: "zh-HK" }, async (context) => {
    let tab = await Tab.open(context, "");
    assert.equal(await tab.page.locator("html").getAttribute("lang"), "zh-tw");
    await tab.keys("F10", "ArrowDown");
    await tab.photograph("menu-zh-tw");
    await tab.page.close();

    tab = await Tab.open(context, "?lang=en&seed=1");
    await tab.keys("F10", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter", "F1", "Escape");
    await tab.dialog.waitFor({ state: "detached" });
    await tab.expectPlaque("White to move");
    await tab.keys("t");
    await tab.dialog.getByText("1 of 6").waitFor();
    await tab.keys("Enter", "t", ...Array(4).fill("ArrowDown"), ...Array(3).fill("ArrowLeft"), " ", "ArrowUp", "Enter");
    await tab.page.getByRole("log").getByText("White: a1-a2").waitFor({ state: "attached" });
    await tab.page.getByRole("log").getByText("Black to move").waitFor({ state: "attached" });
    assert.equal(await tab.page.getByRole("grid").getAttribute("aria-activedescendant"), "a2");
  }));

test("two tabs keep a game each through reloads, and share the saves, whose names stay text", () =>
  inProfile(DESKTOP, async (context) => {
    const name = "<img src=x> Zoë & 'co'";
    const [first, second] = [await Tab.open(context, "?play=flip"), await Tab.open(context, "?play=flip")];
    await second.play("d3");
    await first.page.bringToFront();
    await first.play("f5");
    const positions = [await first.position(), await second.position()];
    assert.notEqual(positions[0], positions[1]);
    await first.keys("s");
    await first.dialog.getByRole("textbox").fill("棋");
    await first.press("Save");
    await first.answer("Use Latin letters");
    await first.dialog.getByRole("textbox").fill(name);
    await first.press("Save");
    await first.reload();
    await first.keys("l");
    await first.dialog.getByText("(FLIP-2.GAM)").waitFor();
    await first.photograph("load");
    await second.page.bringToFront();
    await second.reload();
    assert.deepEqual([await first.position(), await second.position()], positions);

    await second.keys("l");
    await second.dialog.getByRole("radio", { name }).dblclick();
    await second.answer(ABANDON, "Yes");
    assert.equal(await second.position(), positions[0]);
  }));

// The scenarios `web-*` give the 8086 the same saves, seeds and moves.
for (const [game, opening, moves] of [
  ["twoeat", "b1-b2", "a1-a2 d1-d2 c1-b1"],
  ["gomoku", "h8", "a1 c1 e1"],
]) {
  test(`a save of ${game} goes to the 8086, and a seeded game goes on from it as it does there`, () =>
    inProfile(DESKTOP, async (context) => {
      await context.clock.setFixedTime("1986-08-24T12:00Z");
      const tab = await Tab.open(context, `?play=${game}&seed=1`);
      await tab.play(opening);
      const { name, bytes } = await tab.download("Game", "Download");
      assert.deepEqual(bytes, await fixture(`web/${name}`));
      await tab.page.evaluate(() => localStorage.clear());

      await tab.page.goto(tab.page.url().replace("seed=1", "seed=7"));
      await tab.openFile(name, bytes);
      await tab.expectPlaque("Last move");
      await tab.play(moves);
      await context.grantPermissions(["clipboard-read", "clipboard-write"]);
      await tab.keys("F2");
      await tab.page.getByText("Copied.").waitFor();
      const text = await tab.page.evaluate(() => navigator.clipboard.readText());
      assert.equal(text, await exportedBy(`web-${game}`));
    }));
}

test("a save of the 8086 opens, a game goes out as text and as a link, and what is damaged changes nothing", () =>
  inProfile({ ...DESKTOP, permissions: ["clipboard-read", "clipboard-write"] }, async (context) => {
    const tab = await Tab.open(context, "?seed=1");
    const save = await fixture("format-1/TWOEAT02.GAM");
    await tab.openFile("any name", save);
    await tab.expectPlaque("Computer wins");
    const finished = await tab.position();
    const exported = await tab.download("Edit", "Export");
    assert.match(String(exported.bytes), /1\. b1-b2 b4-b3 2\. c1-c2 c4-b4 3\. c2-c3 a4-a3 4\. a1-a2 b4-a4/);
    await tab.choose("Edit", "Copy link");
    await tab.page.getByText("Copied.").waitFor();
    const link = await tab.page.evaluate(() => navigator.clipboard.readText());

    await tab.keys("n");
    await tab.play("a1-a2");
    const position = await tab.position();
    /** @type {[string, Buffer, string][]} */
    const damaged = [
      ["cut.gam", save.subarray(0, -3), "The file is damaged."],
      ["empty.gam", Buffer.alloc(0), "The file is damaged."],
      ["flip.gam", await fixture("format-1/FLIP02.GAM"), "a save of another game"],
      ["leap.txt", Buffer.from("b1-b3"), "Move 1, b1-b3, is not legal."],
      ["long.txt", Buffer.alloc(4 << 20, " "), "longer than 256K"],
      ["<b>.skn", Buffer.from("[Mine]\ntable=green"), "<b>.skn, line 2"],
      ["empty.skn", Buffer.from(""), "Cannot read empty.skn."],
    ];
    for (const [name, bytes, message] of damaged) {
      await tab.openFile(name, bytes);
      await tab.answer(message);
    }
    await tab.page.goto(link.slice(0, -6));
    await tab.answer("The link is damaged.");
    await tab.page.goto(link);
    await tab.dialog.waitFor();
    await tab.photograph("question");
    await tab.answer(ABANDON, "No");
    assert.equal(await tab.position(), position);

    await tab.openFile("game.txt", Buffer.from(`\uFEFF${exported.bytes}`, "utf16le"));
    await tab.answer(ABANDON, "Yes");
    assert.equal(await tab.position(), finished);
    assert.equal(await (await Tab.open(context, link)).position(), finished);
  }));

test("a skin from a file is painted, and kept", () =>
  inProfile(DESKTOP, async (context) => {
    const tab = await Tab.open(context, "");
    await tab.openFile("mine.skn", Buffer.from("[Mine]\r\ntable=#00F\r\n"));
    await tab.dialog.getByRole("radio", { name: "Mine" }).dblclick();
    await tab.reload();
    const corner = () => [...(document.querySelector("canvas")?.getContext("2d")?.getImageData(0, 0, 1, 1).data ?? [])];
    assert.deepEqual(await tab.page.evaluate(corner), [0x55, 0x55, 0xff, 0xff]);
  }));

test("storage that is full or forbidden is reported, and the game plays on", () =>
  inProfile(DESKTOP, async (context) => {
    let tab = await Tab.open(context, "?play=flip");
    await tab.page.evaluate(() => {
      for (let size = 1 << 22, count = 0; size >= 1; ) {
        try {
          localStorage.setItem(`${count++}`, "x".repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    await tab.play("f5");
    assert.match(await tab.page.getByRole("alert").innerText(), /Not saving\. The browser's storage is full\./);
    await tab.page.evaluate(() => localStorage.removeItem("0"));
    await tab.play((await tab.cells("legal move"))[0]);
    const position = await tab.position();
    await tab.reload();
    assert.equal(await tab.position(), position);

    await context.addInitScript(() => {
      const get = () => {
        throw new DOMException("Access is denied", "SecurityError");
      };
      Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
    });
    tab = await Tab.open(context, "?play=flip");
    await tab.play("f5");
    assert.match(await tab.page.getByRole("alert").innerText(), /The browser lets this page store nothing\./);
    assert.equal((await tab.download("Game", "Download")).name, "FLIP.GAM");
  }));
