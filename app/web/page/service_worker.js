// Keeps the site's files, so that it opens with no connection. The compiler has a cache of its own.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const kVersion = "@VERSION@"; // app/site/site.cpp fills this in.
const kCachePrefix = `warpwalk-site ${worker.registration.scope} `;
const kPatienceMilliseconds = 4000;

async function keepFiles() {
  const response = await fetch("site.json", { cache: "no-cache" });
  const site = await response.clone().json();
  if (site.version !== kVersion) throw new Error("the site is being replaced");
  const cache = await caches.open(kCachePrefix + kVersion);
  await cache.addAll(Object.keys(site.files).map((name) => `${name}?${kVersion}`));
  await cache.put("site.json", response);
}

async function takeOver() {
  for (const name of await caches.keys())
    if (name.startsWith(kCachePrefix) && name !== kCachePrefix + kVersion) await caches.delete(name);
  await worker.clients.claim();
}

/**
 * The host is asked first, so that a new version shows at once.
 * @param {Request} request
 */
async function answer(request) {
  const address = new URL(request.url);
  if (address.pathname.endsWith("/")) address.pathname += "index.html";
  const kept = await caches.match(address, { cacheName: kCachePrefix + kVersion, ignoreSearch: true });
  if (!kept) return fetch(request);
  if (address.search === `?${kVersion}`) return kept;
  if (address.search !== "" && request.mode !== "navigate") return fetch(request); // Another version's.
  const late = new Promise((resolve) => setTimeout(resolve, kPatienceMilliseconds));
  const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), late]);
  return fresh instanceof Response && fresh.status < 400 ? fresh : kept;
}

worker.addEventListener("install", (event) => event.waitUntil(keepFiles().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
