// Finds the browsers that the tests drive.
import { existsSync } from "node:fs";
import { which } from "../shell.js";

/** @param {string | undefined} setting @param {string[]} programs @param {string} macPath */
function findBrowser(setting, programs, macPath) {
  return setting ?? programs.map((name) => which(name)).find(Boolean) ?? (existsSync(macPath) ? macPath : undefined);
}

// The headless shell is Chromium without its windows, and opens a page several times as quickly.
export const findChromium = () =>
  findBrowser(
    process.env.CHROMIUM,
    ["chromium-headless-shell", "chromium", "google-chrome", "chromium-browser"],
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
  );

export const findFirefox = () =>
  findBrowser(process.env.FIREFOX, ["firefox-esr", "firefox"], "/Applications/Firefox.app/Contents/MacOS/firefox");
