// What the browser keeps: the site for when it is offline, and the games of its tabs.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ABANDON, DESKTOP, Tab, browser, inProfile } from "./browser.js";
import { Relay } from "./relay.js";

after(() => browser.close());

test("Two Eat One is lost against Perfect, whose table loads only then, and also offline", async (t) => {
  const relay = await Relay.open();
  t.after(() => relay.close());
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

    relay.cut = /./;
    await tab.reload();
    await tab.expectPlaque("Verdict: draw");
    await tab.play("b1-b2 c1");
    await tab.photograph("twoeat");
    assert.deepEqual(await tab.cells("picked up"), ["c1"]);
    assert.deepEqual([await tab.cells("legal move, draws"), await tab.cells("legal move, loses")], [["b1"], ["c2"]]);
    await tab.keys("Escape");
    await tab.playOut(async () => {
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

test("a new release shows at once, is kept only when it is whole, and stands in for a silent server", async (t) => {
  const relay = await Relay.open();
  t.after(() => relay.close());
  await inProfile({ ...DESKTOP, baseURL: relay.address, serviceWorkers: "allow" }, async (context) => {
    const [first, second] = [relay.release, "2".repeat(16)];
    const tab = await Tab.open(context, "?play=flip");
    const loaded = async () => {
      const names = await tab.page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
      return [...new Set(names.map((name) => name.split("/").at(-2)))];
    };
    /** Waits until the browser has kept the server's release, or has given up. */
    const update = async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (worker && !["activated", "redundant"].includes(worker.state)) {
        await new Promise((resolve) => (worker.onstatechange = resolve));
      }
    };
    await tab.page.evaluate(update);

    Object.assign(relay, { release: second, cut: /zh-tw\.ttf/ });
    await tab.reload();
    assert.deepEqual(await loaded(), [second]);
    await tab.page.evaluate(update);
    relay.cut = /./;
    await tab.reload();
    assert.deepEqual(await loaded(), [first]);

    relay.cut = undefined;
    await tab.page.evaluate(update);
    relay.silent = /./;
    await tab.reload();
    assert.deepEqual(await loaded(), [second]);
    assert.deepEqual(await tab.page.evaluate(() => caches.keys()), [`${relay.address}#${second}`]);
  });
});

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
    // A download leaves the game saved, so a new one needs no question.
    await second.download("Game", "Download");
    await second.keys("n");
    assert.deepEqual(await second.cells("Black"), ["e4", "d5"]);

    await first.page.close();
    await second.keys("l");
    await second.dialog.getByRole("radio", { name: "(FLIP-1.GAM)" }).dblclick();
    assert.equal(await second.position(), positions[0]);
    await second.keys("l");
    await second.dialog.getByRole("radio", { name: "(FLIP-1.GAM)" }).check();
    await second.press("Delete");
    await second.answer("Delete", "Yes");
    assert.deepEqual(await (await Tab.open(context, "?play=flip")).cells("Black"), ["e4", "d5"]);
  }));

test("storage that is full or forbidden is reported, and the game plays on", () =>
  inProfile(DESKTOP, async (context) => {
    const tab = await Tab.open(context, "?play=flip");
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
    await tab.reload();
    await tab.play("f5");
    assert.match(await tab.page.getByRole("alert").innerText(), /The browser lets this page store nothing\./);
    assert.equal((await tab.download("Game", "Download")).name, "FLIP.GAM");
  }));
