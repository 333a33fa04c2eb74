// Keeps what a site has loaded, so that it plays with no connection.

interface Lasting extends Event {
  waitUntil(work: Promise<unknown>): void;
}

interface Fetching extends Event {
  request: Request;
  respondWith(response: Promise<Response>): void;
}

/** The part of a service worker's scope that is used. TypeScript cannot load its types beside a page's. */
interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: "install" | "activate", listener: (event: Lasting) => void): void;
  addEventListener(type: "fetch", listener: (event: Fetching) => void): void;
}

export const WORKER_FILE = "service-worker.js";

/**
 * The service worker. Its source is written into the site, so it may use no name from outside itself.
 * @param folder Has every file but the front page. Its name changes when one of them does.
 * @param shell The files that the page loads before the worker is there to see them.
 */
export function serviceWorker(self: Scope, folder: string, shell: string[]): void {
  const { scope } = self.registration;
  const [prefix, name] = [`tilewalk ${scope} `, `tilewalk ${scope} ${folder}`];

  async function install(): Promise<void> {
    const cache = await caches.open(name);
    await cache.addAll([
      new Request(scope, { cache: "no-cache" }),
      ...shell.map((path) => `${folder}/${path}`),
    ]);
    await self.skipWaiting();
  }

  async function activate(): Promise<void> {
    const earlier = (await caches.keys()).filter((other) => other.startsWith(prefix) && other !== name);
    await Promise.all(earlier.map((other) => caches.delete(other)));
    await self.clients.claim();
  }

  async function respond(url: string): Promise<Response> {
    const cache = await caches.open(name);
    const kept = await cache.match(url, { ignoreVary: true });
    if (kept) return kept;
    const response = await fetch(url);
    // A full disk must not stop the game.
    if (response.ok) await cache.put(url, response.clone()).catch(() => {});
    return response;
  }

  self.addEventListener("install", (event) => event.waitUntil(install()));
  self.addEventListener("activate", (event) => event.waitUntil(activate()));
  self.addEventListener("fetch", (event) => {
    const url = event.request.url.replace(/[?#].*/, "");
    if (url === scope || url === `${scope}index.html`) event.respondWith(respond(scope));
    else if (url.startsWith(`${scope}${folder}/`)) event.respondWith(respond(url));
  });
}

/** Waits until requests pass through the service worker, so that the engine is downloaded only once. */
export async function startKeeping(): Promise<void> {
  try {
    const { serviceWorker: workers } = navigator;
    if (workers.controller) {
      // The site was published again, and this page's files are gone. Its round is saved.
      workers.addEventListener("controllerchange", () => location.reload());
      return void workers.register(WORKER_FILE).catch(() => {});
    }
    const { installing } = await workers.register(WORKER_FILE);
    while (installing && !["activated", "redundant"].includes(installing.state)) {
      await new Promise((resolve) => installing.addEventListener("statechange", resolve, { once: true }));
    }
  } catch {
    // Plain HTTP, and some private windows, allow no service worker. The site still plays online.
  }
}

/** Loads files one by one for the service worker to keep. */
export async function keep(urls: URL[]): Promise<void> {
  if (!navigator.serviceWorker?.controller) return;
  try {
    for (const url of urls) await (await fetch(url)).blob();
  } catch {
    // The next visit tries again.
  }
}
