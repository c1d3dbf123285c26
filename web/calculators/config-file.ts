import { tools } from "../../wasm/tools.ts";

// Twice the limit on a config's text, for UTF-16. It keeps a dropped checkpoint from being read into memory.
const MOST_BYTES = 32_000_000;
const LONGEST_KEPT_AS_WRITTEN = 10_000;

/** Of a model's whole folder, the one file that is wanted. */
export function configAmong(files: FileList): File | undefined {
  return [...files].find(({ name }) => name === "config.json") ?? files[0];
}

export async function textOfFile(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error("It is over 32 MB, which is too large for a config.json.");
  const { configText } = await import("../../wasm/config-file.ts");
  return configText(await file.arrayBuffer());
}

/** Rejects unless the core can read it. It goes in a box and a link, so a long one is cut down to what the core is given. */
export async function checkedConfig(text: string, { asWritten = false } = {}): Promise<string> {
  await tools.importModel(text);
  if (asWritten || text.length <= LONGEST_KEPT_AS_WRITTEN) return text;
  const { configJson } = await import("../../wasm/config-file.ts");
  return JSON.stringify(JSON.parse(configJson(text)), null, 2);
}
