// The parts of an open passage that its first sight does without.
import { css } from "lit";

export { workingView } from "../ui/working-lines.ts";
export { particularsView } from "./particulars.ts";
export { setupView } from "./setup-notes.ts";

export const laterStyles = css`
  .label { margin-top: 0.7em; font-weight: 600; }
  .particulars :is(dl, ul, p) { margin: 0.1em 0 0.4em; }
  .particulars dl > div {
    display: flex;
    align-items: baseline;
    justify-content: space-between;
    gap: 1.5em;
    padding: 0.25em 0;
    border-bottom: 1px solid var(--line);
  }
  dd { flex: none; max-width: 55%; margin: 0; text-align: right; }
  .source { color: var(--muted); font-size: 0.9em; }
  .working { margin: 0.4em 0; padding: 0.2em 0.9em; border-radius: 6px; background: var(--wash); }
`;
