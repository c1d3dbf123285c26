// The chips and models that a reader keeps, as data. A definition is opaque here, but for its name.
import { anyObject, listOf, objectOf, oneOf, orNull, type Shape, text, whole } from "../progress/shape.ts";

export const KINDS = ["chip", "model"] as const;
export type Kind = (typeof KINDS)[number];

/** A chip or a model as the core takes it. Whether it is valid is for the core to say. */
export type Definition = Record<string, unknown> & { name: string };

export interface Entry {
  /** It outlasts a change of name or figures, so that tabs can tell an update from an addition. */
  id: string;
  kind: Kind;
  at: number;
  /** Null once deleted. The entry stays, or a tab that had not yet heard would bring it back. */
  definition: Definition | null;
}

export type Kept = Entry & { definition: Definition };
export type Shelf = readonly Entry[];

export const LONGEST_NAME = 60;

export const definitionShape: Shape<Definition> = (value, path) => ({
  ...anyObject(value, path),
  name: text(anyObject(value, path).name, `${path}.name`),
});

export const shelfShape: Shape<Shelf> = listOf(
  objectOf<Entry>({ id: text, kind: oneOf(...KINDS), at: whole, definition: orNull(definitionShape) }),
);

function sortedKeys(_key: string, value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  return Object.fromEntries(Object.entries(value).sort(([one], [other]) => (one < other ? -1 : 1)));
}

export function isSameDefinition(one: object | null | undefined, other: object | null | undefined): boolean {
  return JSON.stringify(one, sortedKeys) === JSON.stringify(other, sortedKeys);
}

export function differOnlyInName(one: object, other: object): boolean {
  return isSameDefinition({ ...one, name: "" }, { ...other, name: "" });
}

/** In the order of their names. */
export function keptOn(shelf: Shelf, kind: Kind): Kept[] {
  return shelf
    .filter((entry): entry is Kept => entry.kind === kind && entry.definition !== null)
    .sort((one, other) => one.definition.name.localeCompare(other.definition.name, "en", { numeric: true }));
}

export function isNameAmong(name: string, names: readonly string[]): boolean {
  const bare = (each: string): string => each.toLowerCase().replace(/[\s_-]/g, "");
  return names.some((each) => bare(each) === bare(name));
}

const stemOf = (name: string): string => name.replace(/ \(\d+\)$/, "");

/** `wanted`, or else the first of "wanted (2)", "wanted (3)" and so on that is not taken. */
export function freeName(wanted: string, taken: readonly string[]): string {
  let name = wanted;
  for (let count = 2; isNameAmong(name, taken); count += 1) name = `${stemOf(wanted)} (${count})`;
  return name;
}

export function newId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((part) => part.toString(36)).join("-");
}

/** A change counts as later than what it changes, whatever the clock says. */
export function withEntry(shelf: Shelf, change: Omit<Entry, "at">): Shelf {
  const before = shelf.find(({ id }) => id === change.id);
  const { id, kind, definition } = change;
  const entry = { id, kind, at: Math.max(Date.now(), (before?.at ?? 0) + 1), definition };
  return before ? shelf.map((each) => (each === before ? entry : each)) : [...shelf, entry];
}

/** Joins what two tabs hold. */
export function mergeShelves(stored: Shelf, ours: Shelf): Shelf {
  const latest = new Map(stored.map((entry) => [entry.id, entry]));
  for (const entry of ours) if (entry.at > (latest.get(entry.id)?.at ?? -1)) latest.set(entry.id, entry);
  return [...latest.values()];
}

export interface Arrival {
  shelf: Shelf;
  /** What it is kept as; undefined if it was there already. */
  name?: string;
}

/** Adds a definition from elsewhere, and overwrites nothing: one whose name is taken gains a number. */
export function withArrival(shelf: Shelf, kind: Kind, arriving: Definition): Arrival {
  const kept = keptOn(shelf, kind).map(({ definition }) => definition);
  const isThere = kept.some((each) => differOnlyInName(each, arriving) && stemOf(each.name) === stemOf(arriving.name));
  if (isThere) return { shelf };
  const name = freeName(
    arriving.name,
    kept.map((each) => each.name),
  );
  return { name, shelf: withEntry(shelf, { id: newId(), kind, definition: { ...arriving, name } }) };
}
