// Gathers a reader's chips, models and set-up for an export, and merges those of an import.
import { type ReaderSetup, setupShape, setupSlot } from "../passage/common.ts";
import type { Belongings, Outcome } from "./belongings.ts";
import { type Definition, isSameDefinition, type Kind, withArrival } from "./shelf.ts";
import { kept, shelfSlot } from "./store.ts";

export function currentBelongings(): Belongings {
  const definitions = (kind: Kind): Definition[] => kept(kind).map(({ definition }) => definition);
  const all = { chips: definitions("chip"), models: definitions("model"), setup: setupSlot.read() };
  return Object.fromEntries(Object.entries(all).filter(([, value]) => Object.keys(value).length > 0));
}

function importDefinitions(kind: Kind, arriving: readonly Definition[], outcome: Outcome): void {
  if (arriving.length === 0) return;
  const added: string[] = [];
  const isSaved = shelfSlot.update((before) =>
    arriving.reduce((shelf, definition) => {
      const { shelf: after, name } = withArrival(shelf, kind, definition);
      if (name === definition.name) added.push(`“${name}”`);
      else if (name) added.push(`“${name}” (your own “${definition.name}” is different)`);
      return after;
    }, before),
  );
  if (!isSaved) outcome.unsaved.push(`the ${kind}s`);
  else if (added.length > 0) outcome.sentences.push(`Added to your ${kind}s: ${added.join(", ")}.`);
}

function partOf({ chip, own_chip, model }: ReaderSetup, kind: Kind): ReaderSetup | undefined {
  if (kind === "model") return model && { model };
  return chip && { chip, ...(own_chip && { own_chip }) };
}

/** The set-up here stays. Returns the file's own chip or model, if it gave way to it and would otherwise be lost. */
function importSetup(kind: Kind, setup: ReaderSetup, outcome: Outcome): Definition[] {
  const [ours, theirs] = [partOf(setupSlot.read(), kind), partOf(setup, kind)];
  if (!theirs || isSameDefinition(ours, theirs)) return [];
  const definition = theirs.own_chip ?? theirs.model;
  const name = String(definition?.name ?? theirs.chip ?? "Imported model");
  if (ours) {
    outcome.sentences.push(`Your set-up keeps its ${kind}; the file's was “${name}”.`);
    return definition && !("id" in definition) ? [{ ...definition, name }] : [];
  }
  if (setupSlot.update((before) => ({ ...before, ...theirs })))
    outcome.sentences.push(`Your set-up now has the file's ${kind}, “${name}”.`);
  else outcome.unsaved.push(`the set-up's ${kind}`);
  return [];
}

/** Throws before it changes anything if the set-up is malformed. */
export function importBelongings({ chips = [], models = [], setup: stated = {} }: Belongings): Outcome {
  const setup = setupShape(stated, "file.setup");
  const outcome: Outcome = { sentences: [], unsaved: [] };
  importDefinitions("chip", [...chips, ...importSetup("chip", setup, outcome)], outcome);
  importDefinitions("model", [...models, ...importSetup("model", setup, outcome)], outcome);
  return outcome;
}
