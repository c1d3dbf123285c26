// Compiles the WebAssembly modules.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, renameSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { filesIn, fingerprint } from "../fingerprint.js";
import { cache, emscriptenEnvironment } from "../setup/toolchain.js";
import { jobs, root, run, say } from "../shell.js";
import { splitModule } from "./split.js";

export const MODULES = readdirSync(join(root, "wasm")).flatMap((file) => file.match(/^(.+)_binding\.cpp$/)?.[1] ?? []);

const releases = join(cache, "modules");
const RELEASES_KEPT = 20;

/** @param {string} folder @param {"Dev" | "Release"} type @param {string[]} modules */
function compile(folder, type, modules, env = emscriptenEnvironment()) {
  say(`Compiling ${modules.join(" and ")} to WebAssembly (some minutes the first time)`);
  if (!existsSync(join(folder, "build.ninja"))) {
    const args = ["cmake", "-S", root, "-B", folder, "-G", "Ninja", `-DCMAKE_BUILD_TYPE=${type}`];
    run("emcmake", args, { env, quiet: true });
  }
  run("cmake", ["--build", folder, "-j", String(jobs), "--target", ...modules], { env });
}

/** @param {string[]} modules @returns {string} the folder that has them */
export function compileDev(modules) {
  const folder = join(root, "build", "wasm-dev");
  if (modules.length > 0) compile(folder, "Dev", modules);
  return folder;
}

/** @param {NodeJS.ProcessEnv} env */
function releaseFingerprint(env) {
  const compiledIn = filesIn("core", "wasm", "worked_problems/functions").filter((file) =>
    /\.(cpp|h|json)$/.test(file),
  );
  const sources = [
    ...compiledIn,
    ...filesIn("CMakeLists.txt", "cmake", "scripts/setup"),
    ...filesIn("scripts/build").filter((file) => /(wasm|split|parts|function-order)[^/]*$/.test(file)),
  ];
  const version = run("emcc", ["-dumpversion"], { env, quiet: true });
  return fingerprint(sources, version, env.EM_BINARYEN_ROOT, env.EMCC_CFLAGS, env.CXXFLAGS, env.LDFLAGS);
}

/** @param {string} linked @param {NodeJS.ProcessEnv} env @returns {string} a folder of the modules as they are served */
function finish(linked, env) {
  const folder = join(linked, "served");
  for (const file of MODULES.flatMap((name) => [`${name}.mjs`, `${name}.wasm`])) {
    cpSync(join(linked, file), join(folder, file));
  }
  splitModule(join(linked, "tutor.wasm"), join(folder, "tutor"), env);
  return folder;
}

/** @param {string} folder @param {string} kept where its modules go */
function keep(folder, kept) {
  mkdirSync(releases, { recursive: true });
  const unfinished = mkdtempSync(`${kept}.unfinished-`);
  cpSync(folder, unfinished, { recursive: true });
  if (!existsSync(kept)) renameSync(unfinished, kept);
  const newestFirst = readdirSync(releases)
    .map((name) => join(releases, name))
    .sort((a, b) => statSync(b).mtimeMs - statSync(a).mtimeMs);
  for (const old of newestFirst.slice(RELEASES_KEPT)) rmSync(old, { recursive: true, force: true });
}

/** Checkouts with the same C++ share the modules, which spares an install from a git URL the whole compilation.
 * @returns {string} the folder that has them */
export function compileRelease() {
  const env = emscriptenEnvironment();
  const before = releaseFingerprint(env);
  const kept = join(releases, before);
  if (existsSync(kept)) {
    say(`Using the WebAssembly already compiled from these sources, in ${kept}`);
    return kept;
  }
  const linked = join(root, "build", "wasm");
  compile(linked, "Release", MODULES, env);
  const folder = finish(linked, env);
  if (releaseFingerprint(env) === before) keep(folder, kept);
  return folder;
}
