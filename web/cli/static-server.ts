// Serves a folder on the loopback interface, and nothing outside it.
import { readFile, realpath, stat } from "node:fs/promises";
import { createServer, type IncomingMessage, type Server } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";

const CONTENT_TYPES: Record<string, string> = {
  ".css": "text/css; charset=utf-8",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".json": "application/json",
  ".png": "image/png",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** The bookmarklet loads the widgets from here into the book's public pages. */
const SHARED_HEADERS = {
  "access-control-allow-origin": "*",
  "access-control-allow-private-network": "true",
  "x-content-type-options": "nosniff",
};

interface Reply {
  status: number;
  headers?: Record<string, string>;
  body?: string | Buffer;
}

const refusal = (status: number, body: string): Reply => ({ status, headers: { "content-type": "text/plain" }, body });

/** The real path of `path`, if it exists and lies in `root` once links are followed. */
async function within(root: string, path: string): Promise<string | undefined> {
  const real = await realpath(path).catch(() => undefined);
  return real === root || real?.startsWith(root + sep) ? real : undefined;
}

async function answer(folder: string, base: string, { method, url = "" }: IncomingMessage): Promise<Reply> {
  if (method === "OPTIONS") return { status: 204 };
  if (method !== "GET" && method !== "HEAD") return { status: 405, headers: { allow: "GET, HEAD, OPTIONS" } };
  const { pathname, search } = new URL(`http://localhost${url}`);
  const path = decodeURIComponent(pathname);
  const root = await realpath(folder);
  let file = `${path}/`.startsWith(base) ? await within(root, join(root, path.slice(base.length))) : undefined;
  if (file && (await stat(file)).isDirectory()) {
    // A page's relative links need the slash. The redirect is relative, so it cannot name another host.
    const location = `./${pathname.split("/").at(-1)}/${search}`;
    if (!pathname.endsWith("/")) return { status: 301, headers: { location } };
    file = await within(root, join(file, "index.html"));
  }
  if (!file) return refusal(404, "Not found");
  const type = CONTENT_TYPES[extname(file)] ?? "application/octet-stream";
  return { status: 200, headers: { "content-type": type }, body: await readFile(file) };
}

export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

function stop(server: Server): Promise<void> {
  server.closeAllConnections();
  return new Promise((resolve) => server.close(() => resolve()));
}

/** Port 0 takes any free port. `base` is the path that the folder appears under, with a slash at each end. */
export function serveFolder(
  folder: string,
  { port = 0, base = "/", cacheControl = "no-cache" } = {},
): Promise<RunningServer> {
  const server = createServer(async (request, response) => {
    const { status, headers, body } = await answer(folder, base, request).catch((error: unknown) =>
      error instanceof URIError || error instanceof TypeError
        ? refusal(400, "Bad address")
        : refusal(500, "The file could not be read"),
    );
    response.writeHead(status, { ...SHARED_HEADERS, "cache-control": cacheControl, ...headers }).end(body);
  });
  return new Promise((resolve, reject) => {
    server.once("error", reject).listen(port, "127.0.0.1", () => {
      resolve({ url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}`, close: () => stop(server) });
    });
  });
}
