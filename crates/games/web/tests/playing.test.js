// Playing by mouse, by touch and by keyboard.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DESKTOP, PHONE, Tab, browser, inProfile } from "./browser.js";

after(() => browser.close());

test("a whole game of Flip is counted, and can be reviewed", () =>
  inProfile(DESKTOP, async (context) => {
    const tab = await Tab.open(context, "?play=flip&seed=1");
    await tab.play("f5");
    assert.equal((await tab.announcements())[0], "Black: f5, takes e5. Black: 4, White: 1");
    await tab.playOut(async () => tab.play((await tab.cells("legal move"))[0]));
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
    const clicks = await tab.page.evaluateHandle(() => {
      const targets = /** @type {unknown[]} */ ([]);
      addEventListener("click", ({ target }) => targets.push(target));
      return targets;
    });
    await tap("g7");
    await tap("h8");
    assert.deepEqual(await tab.cells("黑方"), []);
    await tap("h8");
    await tab.settle();
    assert.deepEqual(await tab.cells("黑方"), ["h8"]);
    assert.equal(await clicks.evaluate(({ length }) => length), 0, "a click would go to a box that a tap has opened");
    await tap("a1");
    await tab.photograph("phone-gomoku-zh");
    assert.deepEqual(await tab.page.evaluate(sticksOut), []);

    await tab.choose("选项", "Language");
    await tab.dialog.getByRole("radio", { name: "English" }).check();
    await tab.press("确定");
    await tab.reload();
    await tab.playOut(async () => {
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

    await tab.visit("?play=twoeat");
    await tab.choose("Coach", "Lesson");
    const [board, box] = [await tab.page.getByRole("grid").boundingBox(), await tab.dialog.boundingBox()];
    await tab.photograph("phone-lesson");
    assert.ok(board && box && board.y + board.height < box.y, "the lesson's box hides the board");
  }));

test("the keyboard alone reaches the menus, the dialogs, the lesson and the board, and moves are announced", () =>
  inProfile({ ...DESKTOP, locale: "zh-HK" }, async (context) => {
    const tab = await Tab.open(context, "");
    assert.equal(await tab.page.locator("html").getAttribute("lang"), "zh-tw");
    await tab.keys("F10", "ArrowDown");
    await tab.photograph("menu-zh-tw");

    await tab.visit("?lang=en&seed=1");
    const ring = () => tab.page.getByRole("grid").evaluate((grid) => getComputedStyle(grid).outlineStyle);
    await tab.keys("Shift+Tab");
    assert.equal(await ring(), "none");
    await tab.keys("Tab");
    assert.equal(await ring(), "dashed");
    await tab.keys("l");
    for (const name of ["Load", "Delete"]) assert.ok(await tab.dialog.getByRole("button", { name }).isDisabled(), name);
    await tab.keys("Escape");
    await tab.dialog.waitFor({ state: "detached" });
    await tab.keys("F10", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter", "F1", "Escape");
    await tab.dialog.waitFor({ state: "detached" });
    await tab.expectPlaque("White to move");
    await tab.keys("t");
    await tab.dialog.getByText("1 of 6").waitFor();
    await tab.keys("Enter", "t", ...Array(4).fill("ArrowDown"), ...Array(3).fill("ArrowLeft"), " ", "ArrowUp", "Enter");
    await tab.page.getByRole("log").getByText("White: a1-a2").waitFor({ state: "attached" });
    await tab.page.getByRole("log").getByText("Black to move").waitFor({ state: "attached" });
    assert.equal(await tab.page.getByRole("grid").getAttribute("aria-activedescendant"), "a2");
    await tab.photograph("keyboard");

    await tab.keys("F10", "ArrowRight", "ArrowRight", "ArrowDown", "Enter");
    await tab.settle();
    const [move, plaques] = (await tab.announcements()).slice(-2);
    assert.equal(move, "Black: c4-c3");
    assert.match(plaques, /Your move 1\. c4-c3$/);
  }));
