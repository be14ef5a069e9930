// What comes and goes: the 8086's saves, games as text, links and skins.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ABANDON, DESKTOP, Tab, browser, fixture, inProfile } from "./browser.js";

after(() => browser.close());

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** The texts that a scenario expects in the 8086's files. @param {string} name @param {"is" | "contains"} verb */
async function expectedBy(name, verb) {
  const script = String(await fixture(`scenarios/${name}.scenario`));
  const lines = [...script.matchAll(new RegExp(`^expect file \\S+ ${verb} (".*")$`, "gm"))];
  assert.notEqual(lines.length, 0);
  return lines.map(([, text]) => String(JSON.parse(text.replaceAll("\\x", "\\u00"))));
}

// The scenarios `web-*` give the 8086 the same saves, seeds and moves.
test("a save of each game goes to the 8086, and a seeded game goes on from it as it does there", () =>
  inProfile({ ...DESKTOP, ...CLIPBOARD }, async (context) => {
    await context.addInitScript(() => {
      const now = Date.parse("1986-08-24T12:00Z");
      window.Date = new Proxy(Date, { construct: (Real) => new Real(now) });
    });
    const tab = new Tab(await context.newPage());
    for (const [game, opening, moves] of [
      ["twoeat", "b1-b2", "a1-a2 d1-d2 c1-b1"],
      ["flip", "f5", "c3 c6 c4 a4"],
      ["gomoku", "h8", "a1 c1 e1"],
    ]) {
      await tab.visit(`?play=${game}&seed=1`);
      await tab.play(opening);
      const { name, bytes } = await tab.download("Game", "Download");
      assert.deepEqual(bytes, await fixture(`web/${name}`), name);
      await tab.page.evaluate(() => localStorage.clear());

      await tab.visit(`?play=${game}&seed=7`);
      await tab.openFile(name, bytes);
      await tab.expectPlaque("Last move");
      await tab.play(moves);
      await tab.keys("F2");
      await tab.page.getByText("Copied.").waitFor();
      assert.deepEqual([await tab.page.evaluate(() => navigator.clipboard.readText())], await expectedBy(`web-${game}`, "is"));
    }
  }));

test("saves of the 8086 open, a game goes out as text and as a link, and what is damaged changes nothing", () =>
  inProfile({ ...DESKTOP, ...CLIPBOARD }, async (context) => {
    const tab = await Tab.open(context, "?seed=1");
    // The scenario holds TWOEAT.EXE to this file, apart from its time and its checksum.
    const latest = await fixture("web/TWOEAT01.GAM");
    for (const part of await expectedBy("web-twoeat", "contains")) assert.ok(latest.includes(part, 0, "latin1"));
    await tab.openFile("TWOEAT01.GAM", latest);
    await tab.expectPlaque("Last move");
    assert.deepEqual([String((await tab.download("Edit", "Export")).bytes)], await expectedBy("web-twoeat", "is"));

    const save = await fixture("format-1/TWOEAT02.GAM");
    await tab.openFile("any name", save);
    await tab.answer(ABANDON, "Yes");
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
