// Formatting, lint and types: the checks that take seconds. clang-tidy is in tidy.js.
import { join } from "node:path";
import { clangPrefix } from "../setup/toolchain.js";
import { nodeTool, run, say } from "../shell.js";
import { cppFiles } from "./includes.js";
import { checkLayering } from "./layering.js";

const clangFormat = () => join(clangPrefix(), "bin", "clang-format");

export async function lintSources() {
  say("Biome");
  run(nodeTool("biome"), ["ci", "--error-on-warnings"]);
  say("tsc");
  // Imported only now, since it needs the installed packages.
  const { writeApiTypes } = await import("../build/api-types.js");
  await writeApiTypes();
  for (const project of [".", "web/offline"]) run(nodeTool("tsc"), ["-p", project]);
  say("clang-format");
  run(clangFormat(), ["--dry-run", "--Werror", ...cppFiles()]);
  say("The core's layering");
  checkLayering();
}

export function format() {
  run(clangFormat(), ["-i", ...cppFiles()]);
  run(nodeTool("biome"), ["check", "--write"]);
}
