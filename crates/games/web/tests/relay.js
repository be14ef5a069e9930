// A second way to the site, which can go wrong. Playwright's own offline mode leaves a service worker online.

/** @import { IncomingMessage, ServerResponse } from "node:http" */
/** @import { AddressInfo } from "node:net" */
import { once } from "node:events";
import { createServer } from "node:http";
import { SITE } from "./browser.js";

/** The name of a release's folder. */
const RELEASE = /\b[0-9a-f]{16}\b/g;

export class Relay {
  address = "";
  /** The name under which it offers the site's release. No other release is there. */
  release = "1".repeat(16);
  /** The paths for which it drops the connection. @type {RegExp | undefined} */
  cut;
  /** The paths that it never answers. @type {RegExp | undefined} */
  silent;
  #server = createServer((request, response) => this.#pass(request, response));
  #realRelease = "";

  static async open() {
    const [relay, address] = [new Relay(), new URL(SITE)];
    [relay.#realRelease] = (await (await fetch(SITE)).text()).match(RELEASE) ?? [""];
    await once(relay.#server.listen(0, address.hostname), "listening");
    address.port = String(/** @type {AddressInfo} */ (relay.#server.address()).port);
    relay.address = address.href;
    return relay;
  }

  close() {
    this.#server.close();
    this.#server.closeAllConnections();
  }

  /** @param {IncomingMessage} request @param {ServerResponse} response */
  async #pass({ url = "", socket }, response) {
    if (this.silent?.test(url)) return;
    if (this.cut?.test(url)) return void socket.destroy();
    const { release } = this;
    const answer = await fetch(new URL(url.replace(RELEASE, (it) => (it === release ? this.#realRelease : "gone")), SITE));
    const type = answer.headers.get("content-type") ?? "text/plain";
    const bytes = Buffer.from(await answer.arrayBuffer());
    response.writeHead(answer.status, { "content-type": type, "cache-control": "no-store" });
    response.end(type.startsWith("text/") ? String(bytes).replaceAll(this.#realRelease, release) : bytes);
  }
}
