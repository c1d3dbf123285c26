// Generates wasm/api-types.ts from the API's schema, wasm/schema/.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { compile } from "json-schema-to-typescript";
import { root } from "../shell.js";
import { write } from "./files.js";

/** @param {string[]} path within the repository */
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));

/** The schema's files by name, with the catalog's chips filled in. @returns {Map<string, any>} */
export function readApiSchema() {
  const names = readdirSync(join(root, "wasm", "schema")).sort();
  const files = new Map(names.map((name) => [name, readJson("wasm", "schema", name)]));
  /** @type {{ chips: { id: string }[] }} */
  const { chips } = readJson("core", "hardware", "chips.json");
  files.get("values.json").$defs.ChipId.enum = chips.map(({ id }) => id);
  return files;
}

/** The generator would copy a definition under a new name wherever a `$ref` has a description beside it.
 * @param {string} _key @param {any} schema */
function referByName(_key, schema) {
  if (!schema?.$ref) return schema;
  return { description: schema.description, tsType: schema.$ref.split("/").at(-1) };
}

export async function writeApiTypes() {
  const $defs = Object.assign({}, ...[...readApiSchema().values()].map((file) => file.$defs));
  const schema = JSON.parse(JSON.stringify({ ...$defs.Methods, $defs: { ...$defs, Methods: undefined } }), referByName);
  const types = await compile(schema, "Methods", {
    bannerComment: "// Generated from wasm/schema/ by the build. Edit the schema, not this file.",
    additionalProperties: false,
    unreachableDefinitions: true,
  });
  write(join(root, "wasm", "api-types.ts"), types);
}
