// Twice the limit on a config's text, for UTF-16. It keeps a dropped checkpoint from being read into memory.
const MOST_BYTES = 32_000_000;
const LONGEST_KEPT_AS_WRITTEN = 10_000;

/** A config.json's text. It goes in a box and a link, so a long one is cut down to what the core is given. */
export async function textOfFile(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`${file.name} is over 32 MB, which is too large for a config.json.`);
  const { configJson, configText } = await import("../../wasm/config-file.ts");
  const text = configText(await file.arrayBuffer());
  return text.length > LONGEST_KEPT_AS_WRITTEN ? JSON.stringify(JSON.parse(configJson(text)), null, 2) : text;
}
