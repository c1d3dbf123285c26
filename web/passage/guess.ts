import { html, nothing } from "lit";
import type { ReaderSetup } from "./common.ts";

/** Heads whatever uses a model whose config.json had keys that were not understood. */
export function guessNote(model: ReaderSetup["model"]): unknown {
  const keys = model?.unread ?? [];
  if (keys.length === 0) return nothing;
  return html`<p class="note wrong" part="guess"><b>The figures for ${model?.name ?? "your model"} are a guess.</b>
    Its config.json has ${keys.length === 1 ? "a key" : "keys"} that we did not read, and that may change its shape or size:
    ${keys.map((key, place) => html`${place > 0 ? ", " : ""}<code>${key}</code>`)}.</p>`;
}
