// A quantised checkpoint's config may list every tensor, which runs to megabytes. This folds the names that differ only
// in their numbers into one, `layers.<0-2,5>.mlp`, which the core reads. So the section fits in a box and in a link.

/** Where a config.json says how its weights are stored. */
export const QUANTIZATION_KEYS = ["quantization_config", "quantization", "compression_config"];

const MOST_CHARACTERS = 20_000;
const MOST_DEPTH = 8;
const LONGEST_NAME = 300;
const MOST_NUMBERS_IN_A_NAME = 3;
/** Stands for what was left out. It is of no kind that the core expects, so the core lists its key as unread. */
const TOO_LONG = "(too long to read)";
/** A name's last number that stands between dots, as a layer's and an expert's do. */
const LAST_NUMBER = /^(.*\.)(0|[1-9]\d{0,5})((?:[.*]|\\\.).*|)$/;

type Entry = [name: string, value: unknown];

function ranges(numbers: Set<number>): string {
  const sorted = [...numbers].sort((a, b) => a - b);
  const lasts = sorted.filter((number) => !numbers.has(number + 1));
  const firsts = sorted.filter((number) => !numbers.has(number - 1));
  return firsts.map((first, i) => (first === lasts[i] ? first : `${first}-${lasts[i]}`)).join(",");
}

function withLastNumberFolded(entries: Entry[]): Entry[] {
  const alike = new Map<string, { before: string; numbers: Set<number>; after: string; value: unknown }>();
  for (const [name, value] of entries) {
    const [, before = name, number, after = ""] = (name.length <= LONGEST_NAME && LAST_NUMBER.exec(name)) || [];
    const key = JSON.stringify([before, number === undefined, after, value]);
    const group = alike.get(key) ?? { before, numbers: new Set(), after, value };
    if (number !== undefined) group.numbers.add(Number(number));
    alike.set(key, group);
  }
  return [...alike.values()].map(({ before, numbers, after, value }) => [
    numbers.size > 0 ? `${before}<${ranges(numbers)}>${after}` : before,
    value,
  ]);
}

function folded(entries: Entry[]): Entry[] {
  let fewer = entries;
  for (let i = 0; i < MOST_NUMBERS_IN_A_NAME; i++) fewer = withLastNumberFolded(fewer);
  return fewer.map(([name, value]) => [name.replace(/\.<(\d+)>/g, ".$1"), value]);
}

const isLong = (value: unknown): boolean => JSON.stringify(value).length > MOST_CHARACTERS;

function withNamesFolded(value: object, depth: number): unknown {
  if (!Array.isArray(value)) {
    return Object.fromEntries(folded(Object.entries(value).map(([key, each]) => [key, shortened(each, depth + 1)])));
  }
  if (value.some((each) => typeof each !== "string")) return value.map((each) => shortened(each, depth + 1));
  return folded(value.map((name) => [name, null])).map(([name]) => name);
}

/** The same section, short. Doing this again changes nothing. */
export function shortened(section: unknown, depth = 0): unknown {
  if (depth > MOST_DEPTH) return TOO_LONG;
  const short = typeof section === "object" && section !== null ? withNamesFolded(section, depth) : section;
  return isLong(short) ? TOO_LONG : short;
}
