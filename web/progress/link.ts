// A link carries a problem and its givens in the fragment, which no server sees: `#sharding.q2?B=2048&chip=tpu-v5e`.
import type { Givens } from "../../wasm/api-types.ts";
import { InputError } from "../../wasm/input-error.ts";
import { givens as givensShape } from "./shape.ts";

const LONGEST_GIVENS = 20_000;

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** JSON where it is a number, a string or a chip; otherwise text for the core to read, such as `4M`. */
function readValue(text: string): unknown {
  return /^["{\d-]/.test(text) ? parseJson(text) : text;
}

function readGivens(source: string, parse: () => unknown): Givens {
  if (source.length > LONGEST_GIVENS)
    throw new InputError({ code: "limit", message: "The givens are past the limit of 20,000 characters." });
  return givensShape(parse(), "givens");
}

export function linkFragment(id: string, givens: Givens): string {
  const query = new URLSearchParams(
    Object.entries(givens).map(([name, value]) => [
      name,
      typeof value === "string" && readValue(value) === value ? value : JSON.stringify(value),
    ]),
  ).toString();
  return `#${encodeURIComponent(id)}${query && "?"}${query}`;
}

export function isLinkTo(fragment: string, id: string): boolean {
  return id !== "" && fragment.split("?")[0] === linkFragment(id, {});
}

/** The givens in a fragment, if it is a link to the problem `id`. Throws if they are malformed. */
export function linkedGivens(fragment: string, id: string): Givens | undefined {
  if (!isLinkTo(fragment, id)) return undefined;
  const query = fragment.slice(linkFragment(id, {}).length);
  return readGivens(query, () =>
    Object.fromEntries([...new URLSearchParams(query)].map(([name, text]) => [name, readValue(text)])),
  );
}

/** Reads a `givens` attribute: a JSON object, or `B = 2048; chip = tpu-v5e`. Throws if it is neither. */
export function attributeGivens(attribute: string): Givens {
  return readGivens(attribute, () => {
    if (attribute.trim().startsWith("{")) return JSON.parse(attribute);
    const settings = attribute.split(";").filter((setting) => setting.trim());
    return Object.fromEntries(
      settings.map((setting) => {
        const equals = setting.indexOf("=");
        if (equals < 0) throw new Error(`"${setting.trim()}" should be a name and a value, such as B = 2048.`);
        return [setting.slice(0, equals).trim(), readValue(setting.slice(equals + 1).trim())];
      }),
    );
  });
}
