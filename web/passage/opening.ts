// Finds a widget's passage, and the numbers that it starts with: the book's, then the reader's set-up, then the page's.
import type { ChipSpec, Givens, Passage } from "../../wasm/api-types.ts";
import { passages } from "../../wasm/passages.ts";
import { attributeGivens } from "../progress/link.ts";
import { faultOf } from "../ui/index.ts";
import type { ReaderSetup } from "./common.ts";
import { fileText } from "./common.ts";
import type { Source } from "./host.ts";

export const SETUP_PARTS = ["chip", "model"] as const;
export type SetupPart = (typeof SETUP_PARTS)[number];

export interface Start {
  /** Its `setup` also tells of a part that the core refused, or that the page overrules. */
  passage: Passage;
  /** The parts of the reader's set-up that it follows. */
  setup: Pick<ReaderSetup, "model"> & { chip?: ChipSpec };
  /** What each of those parts changed, in words. */
  taken: Partial<Record<SetupPart, string[]>>;
  pageGivens: Givens;
  /** Why the page's numbers are not in use. */
  warning: string;
}

const addedIds = new Map<string, string>();

export async function idOf(source: Source): Promise<string> {
  const { passage, src } = source;
  if (!src) return passage ?? "";
  const id = addedIds.get(src) ?? (await passages.addPassage(await fileText(source)));
  addedIds.set(src, id);
  return id;
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

export function unlikeBook({ controls }: Passage): Givens {
  return Object.fromEntries(controls.filter(({ changed }) => changed).map(({ name, value }) => [name, value]));
}

/** Whose numbers stand where the reader's do not. */
export function whoseOtherwise({ passage, pageGivens }: Start): string {
  return passage.book && isSame(pageGivens, {}) ? "the book's" : "this page's";
}

/** The given whose place the reader's chip takes. */
export function chipGiven({ controls }: Passage): string | undefined {
  return controls.find(({ kind }) => kind === "chip")?.name;
}

async function withPageGivens(id: string, attribute: Source["givens"]): Promise<Start> {
  const start = { passage: await passages.passage(id), setup: {}, taken: {}, pageGivens: {}, warning: "" };
  if (!attribute) return start;
  try {
    const pageGivens = attributeGivens(attribute);
    return { ...start, pageGivens, passage: await passages.passage(id, pageGivens) };
  } catch (error) {
    return { ...start, warning: `This page's numbers cannot be used. ${faultOf(error).message}` };
  }
}

export async function startOf(id: string, { givens }: Pick<Source, "givens">, setup: ReaderSetup): Promise<Start> {
  let start = await withPageGivens(id, givens);
  for (const part of SETUP_PARTS)
    if (setup[part]) start = await (await import("./fitting.ts")).withPart(start, part, setup);
  return start;
}
