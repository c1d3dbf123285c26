// Installs the npm packages and the system programs that a step needs.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { outputOf, root, run, StepError, say, which } from "../shell.js";
import { findChromium, findFirefox } from "./browsers.js";

/** @param {string} path @returns {Record<string, { version?: string, optional?: boolean }>} */
const packagesIn = (path) => (existsSync(path) ? JSON.parse(readFileSync(path, "utf8")).packages : {});

export function installNodePackages() {
  const installed = packagesIn(join(root, "node_modules", ".package-lock.json"));
  const wanted = Object.entries(packagesIn(join(root, "package-lock.json"))).filter(([path]) => path !== "");
  if (wanted.every(([path, { version, optional }]) => optional || installed[path]?.version === version)) return;
  say("Installing the npm packages");
  // Without scripts, since this package's `prepare` is the whole build.
  run("npm", ["ci", "--ignore-scripts", "--include=dev", "--no-audit", "--no-fund"]);
}

/** @param {string} header */
const hasHeader = (header) =>
  ["/usr/include", "/usr/local/include", "/opt/homebrew/include"].some((folder) => existsSync(join(folder, header)));

/** How to tell that each is there, and its package for Debian and for Homebrew. */
const SYSTEM_PACKAGES = {
  compiler: { found: () => which("c++"), apt: "g++", brew: "gcc" },
  cmake: { found: () => which("cmake"), apt: "cmake", brew: "cmake" },
  ninja: { found: () => which("ninja"), apt: "ninja-build", brew: "ninja" },
  googletest: { found: () => hasHeader("gmock/gmock.h"), apt: "libgmock-dev", brew: "googletest" },
  chromium: { found: findChromium, apt: "chromium-headless-shell", brew: "google-chrome" },
  // MathML needs a math font, and macOS comes with one.
  "math font": {
    found: () => process.platform !== "linux" || Boolean(outputOf("fc-list", ["Latin Modern Math"])?.trim()),
    apt: "fonts-lmodern",
    brew: "font-latin-modern-math",
  },
  firefox: { found: findFirefox, apt: "firefox-esr", brew: "firefox" },
  // Safari's engine, which needs a display. Elsewhere than Linux its test is skipped.
  webkit: { found: () => process.platform !== "linux" || which("WebKitWebDriver"), apt: "webkit2gtk-driver", brew: "" },
  display: {
    found: () => process.platform !== "linux" || (which("xvfb-run") && which("xauth")),
    apt: "xvfb xauth",
    brew: "",
  },
  jekyll: { found: () => which("jekyll"), apt: "jekyll", brew: "brew-gem && brew gem install jekyll" },
};

/** @type {(keyof typeof SYSTEM_PACKAGES)[]} */
export const NATIVE_TOOLS = ["compiler", "cmake", "ninja", "googletest"];

/** @type {(keyof typeof SYSTEM_PACKAGES)[]} */
export const BROWSER_TOOLS = ["chromium", "math font", "firefox", "webkit", "display", "jekyll"];

/** Installs what is missing when run as root on Debian. It never asks for a password: it prints the command instead.
 * @param {(keyof typeof SYSTEM_PACKAGES)[]} names */
export function installSystemPackages(names) {
  const missing = names.filter((name) => !SYSTEM_PACKAGES[name].found());
  if (missing.length === 0) return;
  const packages = missing.map((name) => SYSTEM_PACKAGES[name][process.platform === "darwin" ? "brew" : "apt"]);
  if (process.getuid?.() !== 0 || !which("apt-get")) {
    const installer = process.platform === "darwin" ? "brew install" : "sudo apt-get install";
    throw new StepError(
      `Missing: ${missing.join(", ")}. Run this, then try again:\n  ${installer} ${packages.join(" ")}`,
    );
  }
  say(`Installing ${packages.join(", ")} with apt-get`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: "noninteractive" }, quiet: true };
  run("apt-get", ["update"], options);
  run("apt-get", ["install", "-y", ...packages.flatMap((names) => names.split(" "))], options);
}
