// Formatting, lint and types, for all code.
import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { installSystemPackages } from "../setup/packages.js";
import { clangPrefix } from "../setup/toolchain.js";
import { jobs, nodeTool, root, run, StepError, say } from "../shell.js";
import { configureNative } from "./native.js";

function cppFiles() {
  const listing = run("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.cpp", "*.h"], {
    quiet: true,
  });
  return listing.split("\n").filter((file) => file && existsSync(join(root, file)));
}

/** @param {string} name */
const clangTool = (name) => join(clangPrefix(), "bin", name);

/** @param {string} file @param {string} folder a configured native build @returns {string[]} how it is compiled */
function flagsFor(file, folder) {
  const flags = ["-std=c++23", `-I${root}`, `-I${folder}/generated`, `-isystem${folder}/third_party`];
  if (!file.startsWith("wasm/")) return [...flags, "-idirafter/usr/include"];
  const sysroot = join(run(clangTool("python3"), [clangTool("em-config"), "CACHE"], { quiet: true }).trim(), "sysroot");
  return [
    ...flags,
    "--no-default-config",
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${sysroot}`,
    "-Xclang",
    "-iwithsysroot/include/compat",
  ];
}

async function tidy() {
  installSystemPackages(["benchmark"]);
  const folder = configureNative("native");
  run("cmake", ["--build", folder, "--target", "core_data"], { quiet: true });
  const waiting = cppFiles().filter((file) => file.endsWith(".cpp"));
  say(`clang-tidy, on ${waiting.length} files`);
  let failures = 0;
  const work = async () => {
    for (let file = waiting.pop(); file; file = waiting.pop()) {
      const args = ["--quiet", file, "--", ...flagsFor(file, folder)];
      await promisify(execFile)(clangTool("clang-tidy"), args, { cwd: root }).catch((error) => {
        console.error(error.stdout || error.message);
        failures += 1;
      });
    }
  };
  await Promise.all(Array.from({ length: jobs }, work));
  if (failures > 0) throw new StepError(`clang-tidy found faults in ${failures} files.`);
}

export async function lint() {
  say("Biome");
  run(nodeTool("biome"), ["ci", "--error-on-warnings"]);
  say("tsc");
  // Imported only now, since it needs the installed packages.
  const { writeApiTypes } = await import("../build/api-types.js");
  await writeApiTypes();
  for (const project of [".", "web/offline"]) run(nodeTool("tsc"), ["-p", project]);
  say("clang-format");
  run(clangTool("clang-format"), ["--dry-run", "--Werror", ...cppFiles()]);
  await tidy();
}

export function format() {
  run(clangTool("clang-format"), ["-i", ...cppFiles()]);
  run(nodeTool("biome"), ["check", "--write"]);
}
