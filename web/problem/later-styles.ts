// The styles of the views that load on first use. Each of those asks its host to adopt them.
import { css } from "lit";

const boxes = css`
  .fields, .controls {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(100%, 12em), 1fr));
    align-items: end;
    gap: 0.6em 1em;
    width: 100%;
    margin-bottom: 0.4em;
  }
`;

const layouts = css`
  form.design { flex-direction: column; }
  .fields label { display: grid; grid-template-columns: minmax(0, 1fr); }
  .fields span::first-letter, .layout th::first-letter { text-transform: uppercase; }
  .part th { width: 45%; }
  .withheld { color: var(--muted); font-style: italic; }
  .layout { margin: 0.3em 0; }
  .layout th { width: auto; }
  .layout td { font-weight: 600; }
  .layout :is(th, td) { padding-block: 0.1em; border: 0; }
`;

const explore = css`
  /* The givens stay in view while the results scroll by. The padding leaves room for focus rings. */
  .dock { position: sticky; top: var(--top); z-index: 1; margin-bottom: 0.6em; background: var(--surface); }
  .dock .controls { width: auto; margin: 0 -4px; padding: 0.4em 4px 0.7em; border-bottom: 1px solid var(--line); }
  .dock + div :is(button, [tabindex]) { scroll-margin-top: calc(var(--top) + 45vh); }
  /* On a phone they would fill the screen, so there it is a line of the results that stays in view. */
  .readout { display: none; }
  @container (width < 38em) {
    .dock { position: static; }
    .foot { position: sticky; bottom: 0; }
    .readout { display: block; margin: 0; border-top: 1px solid var(--line); }
    .dock :is(input, select, button) { scroll-margin-bottom: 5em; }
  }
  @container (width >= 38em) { .dock:has(.control:nth-child(9)) { position: static; } }
  @media (height < 500px) { .dock { position: static; } }
  .control label { display: block; margin-bottom: 0.2em; line-height: 1.3; }
  .entry { display: flex; gap: 0.25em; height: 2.3em; }
  .entry > :first-child { flex: 1; width: 0; }
  .entry button { padding-inline: 0.45em; font-size: 0.875em; }
`;

export const laterStyles = css`${boxes}${layouts}${explore}`;
