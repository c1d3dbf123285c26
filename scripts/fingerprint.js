// Names a piece of work by the content of everything that it reads.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, resolve } from "node:path";
import { filesUnder } from "./build/files.js";
import { root } from "./shell.js";

const NOT_SOURCES = [".git", "build", "dist", "node_modules", "test-results"];

/** @param {string[]} paths files and folders of the checkout @returns {string[]} their files, relative to it */
export function filesIn(...paths) {
  return paths.flatMap((path) => {
    const entry = statSync(join(root, path), { throwIfNoEntry: false });
    if (entry?.isDirectory()) return filesUnder(join(root, path)).map((file) => `${path}/${file}`);
    return entry ? [path] : [];
  });
}

/** All but what is listed counts, so a check that comes to read a new file is run again when that file changes.
 * @param {RegExp[]} irrelevant @returns {string[]} the checkout's other sources */
export function sourcesExcept(...irrelevant) {
  const entries = readdirSync(root).filter((name) => !NOT_SOURCES.includes(name));
  return filesIn(...entries.sort()).filter((file) => !irrelevant.some((pattern) => pattern.test(file)));
}

/** @param {string[]} files relative to the checkout, or absolute @param {unknown[]} facts such as tools' versions */
export function fingerprint(files, ...facts) {
  const hash = createHash("sha256").update(JSON.stringify(facts));
  for (const file of files) {
    const content = existsSync(resolve(root, file)) ? readFileSync(resolve(root, file)) : undefined;
    hash.update(JSON.stringify([file, content?.length])).update(content ?? "");
  }
  return hash.digest("hex").slice(0, 32);
}
