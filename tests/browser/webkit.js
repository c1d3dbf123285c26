// Debian's WebKit, through its WebDriver. Playwright drives only a patched WebKit of its own.
// There are no screenshots here, since the driver sometimes never answers a request for one.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:net";
import { folderWith } from "../support/command.js";
import { expect } from "./fixtures.js";

const PATIENCE_MS = 60_000;
const ELEMENT_KEY = "element-6066-11e4-a52e-4f735466cecf";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await new Promise((resolve) => server.close(resolve));
  return port;
}

/** Runs `use` with a browser, which is gone afterwards. */
export async function withWebKit(use) {
  const port = await freePort();
  const home = folderWith();
  const env = { ...process.env, HOME: home, XDG_RUNTIME_DIR: home, WEBKIT_DISABLE_COMPOSITING_MODE: "1" };
  const driver = spawn("xvfb-run", ["-a", "WebKitWebDriver", `--port=${port}`], {
    detached: true,
    stdio: "ignore",
    env,
  });
  const send = async (path, body) => {
    const response = await fetch(`http://127.0.0.1:${port}${path}`, {
      ...(body && { method: "POST", body: JSON.stringify(body) }),
      signal: AbortSignal.timeout(PATIENCE_MS),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error} ${value.message}`);
    return value;
  };
  try {
    await expect(() => send("/status")).toPass({ timeout: PATIENCE_MS });
    const { sessionId } = await send("/session", { capabilities: {} });
    const inSession = (path, body) => send(`/session/${sessionId}${path}`, body);
    await use({
      open: (url) => inSession("/url", { url }),
      evaluate: (script, ...args) => inSession("/execute/sync", { script: `return (${script})(...arguments)`, args }),
      type: (element, text) => inSession(`/element/${element[ELEMENT_KEY]}/value`, { text }),
    });
  } finally {
    process.kill(-driver.pid);
  }
}
