import { html, nothing } from "lit";
import type { ReaderSetup } from "./common.ts";

/** Heads whatever uses a model whose config.json had keys that were not understood, or was of an unknown family. */
export function guessNote(model: ReaderSetup["model"]): unknown {
  const keys = model?.unread ?? [];
  if (keys.length === 0) {
    if (!model?.unknown_family) return nothing;
    return html`<p class="note close" part="guess">We do not know the family of ${model.name ?? "your model"}, and its
      code may do what its config.json does not show.</p>`;
  }
  return html`<p class="note wrong" part="guess"><b>The figures for ${model?.name ?? "your model"} are a guess.</b>
    Its config.json has ${keys.length === 1 ? "a key" : "keys"} that we did not read, and that may change its shape or size:
    ${keys.map((key, place) => html`${place > 0 ? ", " : ""}<code>${key}</code>`)}.</p>`;
}
