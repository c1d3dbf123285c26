// The types that each release exported, with their fields and options. It needs dist/types, which a dev build lacks.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { folderWith, root, runProgram } from "../../support/command.js";
import { releases } from "./records.js";

const { exports } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
const declarations = join(root, exports["."].types).replace(/\.d\.ts$/, ".js");

/** @param {Record<string, { fields?: string[], options?: string[] }>} types */
function programUsing(types) {
  const uses = Object.entries(types).flatMap(([name, { fields = [], options = [] }]) => [
    ...fields.map((field) => `export type ${name}_${field} = ${name}["${field}"];`),
    `export const every${name}: ${name}[] = ${JSON.stringify(options)};`,
  ]);
  return [`import type { ${Object.keys(types).join(", ")} } from ${JSON.stringify(declarations)};`, ...uses].join("\n");
}

for (const { commit, read } of releases) {
  test(`a program that names each type of ${commit} compiles`, () => {
    const compilerOptions = { strict: true, noEmit: true, module: "preserve", target: "es2023", types: [] };
    const folder = folderWith({
      "program.ts": programUsing(read("types")),
      "tsconfig.json": JSON.stringify({ compilerOptions }),
    });
    const { status, output } = runProgram(join(root, "node_modules", ".bin", "tsc"), ["-p", folder]);
    assert.equal(status, 0, output);
  });
}
