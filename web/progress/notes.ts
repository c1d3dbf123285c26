// Joins two copies of a scratchpad or a working. Either may hold an hour's notes, so where they differ both are kept.
import { LAST_DATE_MS } from "./shape.ts";
import type { Draft } from "./work.ts";

const DIVIDER = "\n\n# Another version\n";

// The first release wrote "# Imported".
const versionsIn = ({ text }: Draft): string[] =>
  text.split(/\n*^ *# (?:Another version|Imported) *$\n*/m).filter((part) => part.trim());

const linesOf = (text: string): string[] => text.split("\n").flatMap((line) => line.trim() || []);

/** Whether `text` has every line of `other`, in the same order. */
function covers(text: string, other: string): boolean {
  const wanted = linesOf(other);
  return linesOf(text).reduce((found, line) => found + Number(line === wanted[found]), 0) === wanted.length;
}

/**
 * Notes are a list of versions, none of which covers another. So however often copies are swapped, they settle.
 * The later copy's go last, where their definitions of a name win.
 */
export function joinNotes(ours: Draft, theirs: Draft): Draft {
  const unchanged = versionsIn(ours);
  let versions = unchanged;
  for (const version of versionsIn(theirs)) {
    if (versions.some((own) => covers(own, version))) continue;
    const place = versions.findIndex((own) => covers(version, own));
    versions = versions.filter((own) => !covers(version, own));
    versions.splice(place >= 0 ? place : theirs.at < ours.at ? 0 : versions.length, 0, version);
  }
  if (versions === unchanged) return { text: ours.text, at: Math.max(ours.at, theirs.at) };
  return { text: versions.join(DIVIDER), at: Math.min(Math.max(ours.at + 1, theirs.at), LAST_DATE_MS) };
}
