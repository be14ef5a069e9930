// Keeps a copy of the site for when the server cannot be reached.
//
// All that the page loads lies in a folder which is named after its contents, so no page can get parts of two releases.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** The name of that folder, which the crate `site` fills in. */
const RELEASE = "{release}";
/** Other sites may share the origin, so the caches are named after this one's address. */
const PAGE = worker.registration.scope;
/** A table is kept once it has been wanted. The module checks it, so it can outlast a release. */
const TABLE_CACHE = PAGE;
const RELEASE_CACHE = `${PAGE}#${RELEASE}`;
/** How long the server may take to answer, if there is a copy. */
const PATIENCE_MILLISECONDS = 4000;

/** Keeps the whole release. If that fails, the last one stays, and the next visit tries again. */
async function install() {
  const [page, list] = await Promise.all([fetch(PAGE, { cache: "no-cache" }), fetch(`${RELEASE}/files.txt`)]);
  if (!list.ok || !(await page.clone().text()).includes(RELEASE)) throw new Error("the server has another release");
  const cache = await caches.open(RELEASE_CACHE);
  await cache.addAll((await list.text()).trim().split("\n"));
  await cache.put(PAGE, page);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(`${PAGE}#`) && name !== RELEASE_CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Storage that is forbidden must not keep the page from loading. @param {string} cacheName @param {string} address */
const copyOf = (cacheName, address) => caches.match(address, { cacheName }).catch(() => undefined);

/** The server's answer, or `copy` if that fails or is late. @param {Promise<Response>} answer @param {Response} [copy] */
async function orElse(answer, copy) {
  if (!copy) return answer;
  /** @type {Promise<Response>} */
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, copy));
  const response = await Promise.race([answer.catch(() => copy), late]);
  return response.status >= 500 ? copy : response;
}

/** @param {string} address */
async function fetchTable(address) {
  const response = await fetch(address, { cache: "no-cache" });
  // Storage that is full must not keep the table from the page.
  if (response.ok) await caches.open(TABLE_CACHE).then((cache) => cache.put(address, response.clone())).catch(() => {});
  return response;
}

/** @param {Request} request */
async function respond(request) {
  const { origin, pathname } = new URL(request.url);
  const address = (origin + pathname).replace(/index\.html$/, "");
  const isTable = address.endsWith(".TAB");
  const copy = await copyOf(isTable ? TABLE_CACHE : RELEASE_CACHE, address);
  if (isTable) return orElse(fetchTable(address), copy);
  return address === PAGE ? orElse(fetch(request, { cache: "no-cache" }), copy) : (copy ?? fetch(request));
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
