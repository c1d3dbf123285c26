// Tells a change in a text's facts from a rewording, which may repeat a fact, name it or move it past unlike ones.
import type { Fact } from "./facts.ts";

/** A fact that is gone, one that is new, or one in the place of another. */
export interface Change {
  was?: Fact | undefined;
  now?: Fact | undefined;
}

const KINDS: Fact["kind"][] = ["number", "dtype", "chip", "array", "collective"];

/** An array of symbols or a collective may be added, as a hint adds them. */
function mayBeAdded({ kind, value }: Fact): boolean {
  return kind === "collective" || (kind === "array" && !/\d/.test(value));
}

const hasValue = (facts: readonly Fact[], { value }: Fact): boolean => facts.some((fact) => fact.value === value);
const firstMentions = (facts: readonly Fact[]): Fact[] =>
  facts.filter((fact, place) => !hasValue(facts.slice(0, place), fact));

function paired(gone: readonly Fact[], added: readonly Fact[]): Change[] {
  return Array.from({ length: Math.max(gone.length, added.length) }, (_, at) => ({ was: gone[at], now: added[at] }));
}

/** For facts that only their order tells apart. With as many mentions as before, each must be as it was. */
function changesInOrder(was: readonly Fact[], now: readonly Fact[]): Change[] {
  const kept = now.filter((fact) => hasValue(was, fact) || !mayBeAdded(fact));
  const pairs = was.length === now.length ? paired(was, now) : paired(firstMentions(was), firstMentions(kept));
  return pairs.filter((pair) => pair.was?.value !== pair.now?.value);
}

/** A number's place among others matters unless its symbol, or else its unit, says which it is. */
function roleFinder(was: readonly Fact[], now: readonly Fact[]): (fact: Fact) => string {
  const isNamedIn = (facts: readonly Fact[], name: string): boolean => facts.some((fact) => fact.name === name);
  return ({ name, value }) =>
    name && isNamedIn(was, name) && isNamedIn(now, name)
      ? `${name}=`
      : (was.find((fact) => fact.value === value)?.suffix ?? "");
}

function changesOfKind(was: readonly Fact[], now: readonly Fact[]): Change[] {
  const gone = firstMentions(was.filter((fact) => !hasValue(now, fact)));
  const added = firstMentions(now.filter((fact) => !hasValue(was, fact)));
  if (gone.length > 0 && gone.length === added.length) return paired(gone, added);
  const unpaired = [
    ...paired(gone, []),
    ...paired(
      [],
      added.filter((fact) => !mayBeAdded(fact)),
    ),
  ];
  if (unpaired.length > 0) return unpaired;
  const roleOf = roleFinder(was, now);
  return [...new Set([...was, ...now].map(roleOf))].flatMap((role) => {
    const inRole = (fact: Fact): boolean => roleOf(fact) === role;
    return changesInOrder(was.filter(inRole), now.filter(inRole));
  });
}

function changesOfEachKind(was: readonly Fact[], now: readonly Fact[]): Change[] {
  return KINDS.flatMap((kind) => {
    const ofKind = (fact: Fact): boolean => fact.kind === kind;
    return changesOfKind(was.filter(ofKind), now.filter(ofKind));
  });
}

function isSubsequence(some: readonly Fact[], all: readonly Fact[]): boolean {
  return all.reduce((found, { value }) => found + Number(some[found]?.value === value), 0) === some.length;
}

/** Empty if `now` is a rewording of `was`. Numbers in words may be added or dropped, but not replaced. */
export function changesBetween(was: readonly Fact[], now: readonly Fact[]): Change[] {
  const changes = changesOfEachKind(was, now);
  if (changes.length === 0) return changes;
  const [wordsWere, wordsNow] = [was.filter((fact) => fact.inWords), now.filter((fact) => fact.inWords)];
  if (!isSubsequence(wordsWere, wordsNow) && !isSubsequence(wordsNow, wordsWere)) return changes;
  const inFigures = (fact: Fact): boolean => !fact.inWords;
  const others = changesOfEachKind(was.filter(inFigures), now.filter(inFigures));
  return others.length === 0 ? others : changes;
}

export function changeInWords({ was, now }: Change): string {
  if (was && now) return `has "${now.text}" in place of "${was.text}"`;
  return was ? `lacks "${was.text}"` : `has a new "${now?.text}"`;
}

/** From 0, for texts with no fact in common, to 1. */
export function likeness(was: readonly Fact[], now: readonly Fact[]): number {
  const all = firstMentions([...was, ...now]);
  return all.length === 0 ? 1 : all.filter((fact) => hasValue(was, fact) && hasValue(now, fact)).length / all.length;
}
