// What an open passage says that it took from the reader's set-up.
import { html } from "lit";
import type { SetupUse } from "../../wasm/api-types.ts";
import { guessNote } from "./guess.ts";
import { SETUP_PARTS, type Start, whoseOtherwise } from "./shared.ts";

/** Any more than this of what a set-up changed is left to the passage's details. */
const MOST_TAKEN_LISTED = 3;

function setupNotes(start: Start): unknown[] {
  const { passage, taken } = start;
  const having = (outcome: SetupUse["outcome"]) =>
    SETUP_PARTS.flatMap((part) => {
      const use = passage.setup[part];
      return use?.outcome === outcome ? { ...use, part } : [];
    });
  const used = having("used").map(({ part, name }, place) => {
    const sizes = taken[part] ?? [];
    const listed = sizes.length > MOST_TAKEN_LISTED ? `${sizes.length} givens, under Details` : sizes.join("; ");
    return html`${place > 0 ? ", and " : "Starts from "}your ${part}, <b>${name}</b>${listed && ` (${listed})`}`;
  });
  const kept = having("kept").map(
    ({ part, name, why }) =>
      html`<span class="kept">Keeps ${whoseOtherwise(start)} ${part}, not ${name}. ${why}</span> `,
  );
  const unused = having("not_needed")
    .map(({ name }) => name)
    .join(" or ");
  const borrowed = having("used").map(({ part, why }) => (part === "chip" && why ? `${why} ` : ""));
  return [used, used.length > 0 ? ". " : "", borrowed, kept, unused && `Takes nothing from ${unused}.`];
}

/** `back` is the way to the book's numbers. */
export function setupView(start: Start, back: unknown): unknown {
  return html`${guessNote(start.setup.model)}<p class="whose small muted" part="setup">${setupNotes(start)} ${back}</p>`;
}
