// Keeps a copy of the site for when the server cannot be reached. The server comes first, so that nothing is stale.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** Other sites may share the origin. */
const CACHE = worker.registration.scope;

/** Keeps what the page cannot do without. A table is kept once it has been wanted. */
async function install() {
  const names = await (await fetch("files.txt", { cache: "no-cache" })).text();
  await (await caches.open(CACHE)).addAll(["./", ...names.trim().split("\n")]);
  await worker.skipWaiting();
}

/** @param {Request} request @param {string} key */
async function respond(request, key) {
  // Storage that is full or forbidden must not keep the page from loading.
  const cache = await caches.open(CACHE).catch(() => undefined);
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (response.ok) await cache?.put(key, response.clone()).catch(() => {});
  const hasFailed = response.type === "error" || response.status >= 500;
  return (hasFailed && (await cache?.match(key))) || response;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (!pathname.endsWith(".IMG")) event.respondWith(respond(event.request, origin + pathname));
});
