// Compiles the WebAssembly modules.
import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { emscriptenEnvironment } from "../setup/toolchain.js";
import { jobs, root, run, say } from "../shell.js";

export const MODULES = readdirSync(join(root, "wasm")).flatMap((file) => file.match(/^(.+)_binding\.cpp$/)?.[1] ?? []);

/** @param {boolean} dev */
export const wasmFolder = (dev) => join(root, "build", dev ? "wasm-dev" : "wasm");

/** @param {boolean} dev @param {string[]} modules */
export function compileWasm(dev, modules) {
  const env = emscriptenEnvironment();
  const folder = wasmFolder(dev);
  say(`Compiling ${modules.join(" and ")} to WebAssembly (some minutes the first time)`);
  if (!existsSync(join(folder, "build.ninja"))) {
    const type = `-DCMAKE_BUILD_TYPE=${dev ? "Dev" : "Release"}`;
    run("emcmake", ["cmake", "-S", root, "-B", folder, "-G", "Ninja", type], { env, quiet: true });
  }
  run("cmake", ["--build", folder, "-j", String(jobs), "--target", ...modules], { env });
}
