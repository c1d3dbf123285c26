// clang-tidy, on every C++ source, in the same translation units as the build.
import { readdirSync, readFileSync } from "node:fs";
import { join, relative, resolve } from "node:path";
import { filesIn } from "../fingerprint.js";
import { clangPrefix } from "../setup/toolchain.js";
import { outputOf, root, run, succeeds } from "../shell.js";
import { cppFiles, filesReadFor } from "./includes.js";
import { configureNative } from "./native.js";
import { checkEach } from "./passes.js";

/** @param {string} folder a configured native build @returns {{ native: string[], wasm: string[] }} */
function compilerFlags(folder) {
  const toolchain = clangPrefix();
  // conda-forge's clang-tidy comes without the compiler's own headers.
  const resources = join(toolchain, "lib", "clang");
  const common = [
    "-std=c++23",
    `-resource-dir=${join(resources, readdirSync(resources)[0] ?? "")}`,
    `-I${root}`,
    `-I${folder}/generated`,
    `-isystem${folder}/third_party`,
  ];
  const bin = join(toolchain, "bin");
  const emscriptenCache = run(join(bin, "python3"), [join(bin, "em-config"), "CACHE"], { quiet: true }).trim();
  const emscripten = [
    "--no-default-config",
    "--target=wasm32-unknown-emscripten",
    `--sysroot=${emscriptenCache}/sysroot`,
  ];
  return {
    native: [...common, "-idirafter/usr/include"],
    wasm: [...common, ...emscripten, "-Xclang", "-iwithsysroot/include/compat"],
  };
}

/** @param {string} folder @returns {string[]} the build's unity sources, and each source that none of them includes */
function translationUnits(folder) {
  /** @type {{ file: string }[]} */
  const commands = JSON.parse(readFileSync(join(folder, "compile_commands.json"), "utf8"));
  const unities = commands.map(({ file }) => file).filter((file) => file.includes("/unity/"));
  const covered = new Set(unities.flatMap((file) => filesReadFor(file, join(folder, "generated"))));
  const others = cppFiles().filter((file) => file.endsWith(".cpp") && !covered.has(resolve(root, file)));
  return [...unities.map((file) => relative(root, file)), ...others];
}

export async function tidy() {
  const program = join(clangPrefix("tidy"), "bin", "clang-tidy");
  const folder = configureNative("tidy");
  run("cmake", ["--build", folder, "--target", "core_data"], { quiet: true });
  const flags = compilerFlags(folder);
  const check = {
    name: "clang-tidy",
    subjects: translationUnits(folder),
    sharedInputs: filesIn(".clang-tidy", "cmake/dependencies.cmake", "scripts/check/tidy.js"),
    inputsOf: (/** @type {string} */ unit) => filesReadFor(unit, join(folder, "generated")),
    facts: [flags, outputOf(program, ["--version"]), outputOf("c++", ["--version"])],
  };
  await checkEach(check, (unit) =>
    succeeds(program, ["--quiet", unit, "--", ...(unit.startsWith("wasm/") ? flags.wasm : flags.native)]),
  );
}
