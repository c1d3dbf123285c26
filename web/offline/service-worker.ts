// Keeps one whole release of the site for offline use.
//
// A page comes from the network when it can, so a new release shows at once. Everything that a page loads has its
// content's hash in its address, so whichever release a page is from, it gets that release's files.

declare const self: ServiceWorkerGlobalScope;

/** Filled in by the build: the address of each file, relative to this script, with its integrity digest. */
declare const SITE_FILES: Record<string, string>;
declare const RELEASE: string;

const NETWORK_PATIENCE_MS = 4000;

// Another site on this origin may have caches too.
const cachePrefix = `scaling-companion ${self.registration.scope} `;
const cacheName = cachePrefix + RELEASE;

/** All or nothing: a file from another release, as during a deployment, fails its digest and the install with it. */
async function storeRelease(): Promise<void> {
  const requests = Object.entries(SITE_FILES).map(
    ([path, integrity]) => new Request(path, { integrity, cache: "no-cache" }),
  );
  try {
    await (await caches.open(cacheName)).addAll(requests);
  } catch (error) {
    await caches.delete(cacheName);
    throw error;
  }
  await self.skipWaiting();
}

/** The release before this one stays, for the pages of it that are still open. */
async function dropOldReleases(): Promise<void> {
  const others = (await caches.keys()).filter((name) => name.startsWith(cachePrefix) && name !== cacheName);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function page(request: Request): Promise<Response> {
  const url = new URL(request.url);
  const storedAt = (path: string) => caches.match(url.origin + path, { cacheName, ignoreVary: true });
  // A page's relative links need the last slash.
  if (await storedAt(`${url.pathname}/`)) return Response.redirect(`${url.origin}${url.pathname}/${url.search}`);
  const stored = await storedAt(url.pathname.replace(/index\.html$/, ""));
  if (!stored) return fetch(request);
  // The browser's own cache would hold a page for as long as the host allows: ten minutes on GitHub Pages.
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status >= 500 ? stored : response),
    () => stored,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, NETWORK_PATIENCE_MS, stored))]);
}

async function asset(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(storeRelease()));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(self.registration.scope)) return;
  event.respondWith(request.mode === "navigate" ? page(request) : asset(request));
});

export {};
