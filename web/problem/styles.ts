import { css } from "lit";

const frame = css`
  /* How much of the viewport the page's own fixed header covers. Compact widgets are in the book, which has one. */
  :host { --top: var(--scaling-header-height, 0px); scroll-margin-top: var(--top); }
  :host([compact]) { --top: var(--scaling-header-height, 58px); }
  .card { container-type: inline-size; }
  .title { margin: 0.1em 0 0.5em; font-size: 1.3em; font-weight: 600; line-height: 1.25; }
  .columns { display: grid; grid-template-columns: minmax(0, 1fr); gap: 1em 1.8em; align-items: start; }
  @container (min-width: 52em) {
    .split { grid-template-columns: minmax(0, 3fr) minmax(0, 2fr); }
    .split scaling-scratchpad { position: sticky; top: calc(var(--top) + 1em); }
  }
  .statement p:first-child { margin-top: 0; }
  .assumptions { margin-bottom: 0.6em; color: var(--muted); }
  .assumptions b { font-weight: 600; }
  .assumptions ul { margin: 0; }
  .tag {
    padding: 0.05em 0.45em;
    border: 1px solid var(--line);
    border-radius: 4px;
    color: var(--muted);
    font-size: 0.85em;
    white-space: nowrap;
  }
  .givens { columns: 2 18em; column-gap: 2em; margin: 0.2em 0 0.9em; padding: 0; list-style: none; }
  .givens li { padding: 0.1em 0 0.1em 1em; text-indent: -1em; break-inside: avoid; }
  .givens math { text-indent: 0; }
  .value { margin-right: 0.4em; }
  .attempt { scroll-margin-top: calc(var(--top) + 1em); }
  .tools { padding-top: 0.8em; border-top: 1px solid var(--line); }
  .hint p:first-of-type { display: inline; }
  .address { overflow-wrap: anywhere; }
  button[aria-expanded]::before {
    content: "";
    display: inline-block;
    margin: 0 0.4em 0.08em 0;
    border: 0.28em solid transparent;
    border-right: 0;
    border-left: 0.42em solid;
  }
  button[aria-expanded="true"]::before { rotate: 90deg; }
`;

const compact = css`
  :host([compact]) .card { padding: 0; }
  /* With the card's border, 44px: a page can reserve the space before the script has loaded. */
  .bar {
    display: flex;
    align-items: center;
    width: 100%;
    height: 42px;
    border: 0;
    background: none;
    color: var(--accent);
    white-space: nowrap;
    overflow: hidden;
  }
  .bar :last-child { margin-left: auto; }
  .opened { padding: 0 clamp(0.8em, 3vw, 1.2em) 0.8em; }
  @media print { :host([compact]), [part="tools"] { display: none !important; } }
`;

const parts = css`
  .part { padding: 0.85em 0 0.7em; border-top: 1px solid var(--line); }
  .step { padding-left: 0.9em; }
  .asks { display: flex; align-items: baseline; justify-content: space-between; gap: 1em; }
  .asks > div { min-width: 0; font-weight: 500; }
  .asks p { display: inline; }
  .state { flex: none; color: var(--tone, var(--muted)); }
  form { display: flex; gap: 0.5em; align-items: start; margin: 0.45em 0 0.2em; }
  form > input, .options { flex: 1; }
  form > button { flex: none; }
  label:has(> [type="radio"], > [type="checkbox"]) {
    display: flex;
    align-items: baseline;
    gap: 0.45em;
    padding: 0.25em 0;
    cursor: pointer;
  }
  label > :is([type="radio"], [type="checkbox"]) { flex: none; translate: 0 0.1em; }
  .options, .under .row { row-gap: 0; }
  .under { display: flex; flex-wrap: wrap; align-items: baseline; justify-content: space-between; gap: 0 1em; }
  .reading { display: flex; flex: 1 1 19em; align-items: baseline; gap: 0.5em; min-width: 0; }
  .reading span { flex: none; }
  .reading .equation { padding: 0; color: var(--ink); }
  .verdict, .fault { margin: 0.3em 0; }
  .verdict ul { margin: 0.2em 0; }
  .verdict p { margin: 0; }
  .verdict { background: color-mix(in srgb, var(--tone) 8%, var(--surface)); }
  .working { margin: 0.4em 0; padding: 0.3em 0.9em; border-radius: 6px; background: var(--wash); }
  .under > div { min-width: 0; }
  .answer { margin: 0.3em 0; }
  .answer b { margin-right: 0.5em; font-weight: 600; }
`;

export const problemStyles = [frame, compact, parts];
