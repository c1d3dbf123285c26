// Records a release beside the earlier ones, in records/<commit>/. A record is never edited afterwards.
//
//   node --import tsx tests/package/release/capture/run.js <a checkout of the release, after npm run build>
//
// First add what the release brings to calls.js, function-calls.js and problem-file.json, and point SOURCES in
// package.js at its files. Then run the tests on that release, which must pass.
import { readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { runProgram, writeFiles } from "../../../support/command.js";
import { recordsFolder } from "../records.js";
import { captureBrowser } from "./browser.js";
import { capturePackage } from "./package.js";

const WIDTH = 120;

/** JSON with as much on each line as fits. @param {unknown} value @returns {string} */
function compactJson(value, indent = "") {
  if (!(value instanceof Object)) return JSON.stringify(value);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const [open, close] = isList ? "[]" : "{}";
  const entries = Object.entries(value).filter(([, item]) => item !== undefined);
  const lines = [];
  for (const [key, item] of entries) {
    const text = (isList ? "" : `${JSON.stringify(key)}: `) + compactJson(item, inner);
    const joined = `${lines.at(-1)}, ${text}`;
    if (lines.length > 0 && !joined.includes("\n") && inner.length + joined.length < WIDTH) lines.splice(-1, 1, joined);
    else lines.push(text);
  }
  const [first = ""] = lines;
  if (lines.length <= 1 && !first.includes("\n")) return open + first + close;
  return `${open}\n${lines.map((line) => inner + line).join(",\n")}\n${indent}${close}`;
}

if (process.argv.length !== 3) throw new Error("Name one built checkout.");
const checkout = resolve(process.argv[2]);
const commit = runProgram("git", ["-C", checkout, "rev-parse", "--short=7", "HEAD"]).stdout.trim();
if (!commit) throw new Error(`${checkout} is not a git checkout.`);
const problemFile = readFileSync(new URL("problem-file.json", import.meta.url), "utf8");

for (const capture of [capturePackage, captureBrowser]) {
  for (const [file, content] of Object.entries(await capture(checkout, problemFile))) {
    // Text is a stored file, and is kept byte for byte.
    const text = typeof content === "string" ? content : `${compactJson(content)}\n`;
    writeFiles(join(recordsFolder, commit), { [file]: text });
  }
}
