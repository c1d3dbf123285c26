// Running other programs, and saying so.
import { execFile, spawnSync } from "node:child_process";
import { accessSync, constants } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("..", import.meta.url));

/** How many compilers or checkers run at once. */
export const jobs = Number(process.env.CMAKE_BUILD_PARALLEL_LEVEL) || availableParallelism();

/** @param {string} name @returns {string} the path of a program from an npm package */
export const nodeTool = (name) => join(root, "node_modules", ".bin", name);

/** A failure whose message says all that there is to say, so it is printed without a stack. */
export class StepError extends Error {}

/** Progress goes to stderr, since `npm pack` builds too and its stdout is read by programs.
 * @param {string} text */
export function say(text) {
  console.error(`» ${text}`);
}

/** @param {string} program @returns {string | undefined} its path */
export function which(program, path = process.env.PATH ?? "") {
  return path
    .split(delimiter)
    .map((folder) => join(folder, program))
    .find((candidate) => {
      try {
        accessSync(candidate, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/**
 * Runs a program in the checkout and throws if it fails. When `quiet`, its output is shown only then, and is
 * otherwise returned. What it prints goes to stderr unless it is a `report`.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, cwd?: string, quiet?: boolean, report?: boolean }} [options]
 */
export function run(program, args, { env = process.env, cwd = root, quiet = false, report = false } = {}) {
  const stdio = /** @type {import("node:child_process").StdioOptions} */ (
    quiet ? "pipe" : ["ignore", report ? 1 : 2, 2]
  );
  const result = spawnSync(program, args, { env, cwd, stdio, encoding: "utf8", maxBuffer: 2 ** 28 });
  if (result.status === 0) return result.stdout ?? "";
  process.stderr.write(`${result.stdout ?? ""}${result.stderr ?? ""}`);
  const command = [program, ...args.slice(0, 8)].join(" ");
  throw new StepError(`Failed: ${command}${result.error ? ` (${result.error.message})` : ""}`);
}

/** Runs a program in the checkout without waiting. Its output is shown, in one piece, if it fails or is a `report`.
 * @param {string} program @param {string[]} args @returns {Promise<boolean>} whether it succeeded */
export function succeeds(program, args, { report = false } = {}) {
  return new Promise((resolve) => {
    execFile(program, args, { cwd: root, maxBuffer: 2 ** 28 }, (error, stdout, stderr) => {
      if (error) process.stderr.write(`${stdout}${error.message}\n`);
      else if (report) process.stdout.write(`${stdout}${stderr}`);
      resolve(!error);
    });
  });
}

/** @param {string} program @param {string[]} args @returns {string | undefined} its output, if it ran and succeeded */
export function outputOf(program, args) {
  const result = spawnSync(program, args, { encoding: "utf8" });
  return result.status === 0 ? result.stdout : undefined;
}
