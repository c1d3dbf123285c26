// Checks problem files with the same core that grades them.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { legacyHookDecode } from "@exodus/bytes/encoding-lite.js";
import type { Fault } from "../../wasm/api-types.ts";
import { filesUnder, loadCompanion } from "./command.ts";

const NOT_A_PROBLEM = /(^|\/)(chapters|.*\.schema|functions\/\w+_functions)\.json$/;

function problemFiles(path: string): string[] {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) return [path];
  return filesUnder(path)
    .filter((file) => file.endsWith(".json") && !NOT_A_PROBLEM.test(file))
    .map((file) => join(path, file));
}

function describe({ code, field, message }: Fault): string {
  if (code === "ENOENT") return "no such file";
  return field && !message.includes(field) ? `${field}: ${message}` : message;
}

/** Returns whether there is at least one file, and every one is valid. */
export async function validate(paths: string[]): Promise<boolean> {
  const companion = await loadCompanion();
  const files = paths.flatMap(problemFiles);
  const fileOf = new Map<string, string>();
  for (const file of files) {
    try {
      const id = await companion.addProblem(legacyHookDecode(readFileSync(file)));
      if (fileOf.has(id)) throw new Error(`id: "${id}" is also the id of ${fileOf.get(id)}`);
      const { parts, has_practice } = await companion.problem(id);
      await companion.solve(id);
      for (const part of parts) if (part.kind === "plot") await companion.plot(id, part.id);
      if (has_practice) await companion.solve(id, await companion.practice(id, 1));
      fileOf.set(id, file);
      console.log(`${file}: ok (${id})`);
    } catch (error) {
      console.error(`${file}: ${describe(error as Fault)}`);
    }
  }
  console.log(`${fileOf.size} valid, ${files.length - fileOf.size} invalid`);
  return files.length > 0 && fileOf.size === files.length;
}
