// "Check my working". It is fetched on first use, so it brings its own styles.
import { css, html, nothing, type TemplateResult } from "lit";
import { keyed } from "lit/directives/keyed.js";
import type { Fault, LineVerdict, MarkedLine, MarkedWorking, Part } from "../../wasm/api-types.ts";
import { faultOf, faultView, live } from "../ui/index.ts";
import type { Host } from "./host.ts";
import { type Session, targetValue } from "./shared.ts";

const FEWEST_ROWS = 4;
const MOST_ROWS = 14;
const PLACEHOLDER = "size = 7e9 * 2 bytes\nsize / 100 GB/s";

const MARKS: Record<Exclude<LineVerdict, "blank">, { sign: string; word: string; tone: string }> = {
  right: { sign: "✓", word: "Right", tone: "right" },
  wrong: { sign: "✗", word: "Wrong", tone: "wrong" },
  follows: { sign: "↳", word: "Follows", tone: "close" },
  unjudged: { sign: "–", word: "Not judged", tone: "" },
  unreadable: { sign: "?", word: "Not read", tone: "" },
};

/** A line as it was checked, and its place in the text, counted from 1. */
interface ShownLine extends MarkedLine {
  number: number;
  text: string;
}

function lineView({ number, text, verdict, message }: ShownLine): unknown {
  if (verdict === "blank") return nothing;
  const { sign, word, tone } = MARKS[verdict];
  return html`<li class="note ${tone}" part="mark" data-verdict=${verdict}>
    <span class="muted"><span class="unseen">Line </span>${number}</span>
    <code>${text}</code>
    <p><b><span aria-hidden="true">${sign} </span>${word}.</b> ${message}</p>
  </li>`;
}

function summaryView({ first_wrong, lines }: MarkedWorking): TemplateResult {
  const count = (verdict: LineVerdict): number => lines.filter((line) => line.verdict === verdict).length;
  if (first_wrong === null) {
    const open = count("unjudged") + count("unreadable");
    if (open === 0) return html`No line is wrong.`;
    return html`No line was found wrong, but ${open} ${open === 1 ? "line" : "lines"} could not be judged.`;
  }
  const others = count("wrong") - 1;
  // The list is not a live region, so a screen reader is given the reason here.
  return html`Line ${first_wrong} is the first to go wrong.
    <span class="unseen">${lines[first_wrong - 1]?.message}</span>
    ${others > 0 ? `${others} later ${others === 1 ? "line has" : "lines have"} a slip too.` : nothing}`;
}

const styles = css`
  .marking { margin: 0.5em 0 0.3em; }
  .marking form { flex-direction: column; align-items: stretch; gap: 0.35em; margin: 0; }
  .marking textarea { width: 100%; font-family: var(--mono); resize: vertical; }
  .marking [role="status"] p { margin: 0.6em 0 0.3em; font-weight: 500; }
  .marking ol { margin: 0; padding: 0; list-style: none; }
  .marking li { display: grid; grid-template-columns: 1.6em minmax(0, 1fr); align-items: baseline; margin: 0.25em 0; }
  .marking li code { white-space: pre-wrap; overflow-wrap: anywhere; }
  .marking li p { grid-column: 2; margin: 0; font-size: 0.94em; }
  .marking li b { color: var(--tone, inherit); font-weight: 600; }
  .marking li.wrong { background: color-mix(in srgb, var(--tone) 8%, var(--surface)); }
`;

/** A reader's lines for one part, and their marks. The lines are saved with the attempt; the marks are not. */
export class MarkingView {
  readonly #host: Host;
  readonly #session: Session;
  readonly #part: Part;
  #checked: { text: string; marked?: MarkedWorking; fault?: Fault } | undefined;

  constructor(host: Host, session: Session, part: Part) {
    this.#host = host;
    this.#session = session;
    this.#part = part;
    host.adopt(styles);
  }

  get #text(): string {
    return this.#session.work(this.#part).working?.text ?? "";
  }

  render(): TemplateResult {
    const { id } = this.#part;
    const text = this.#text;
    const submit = (event: Event): void => {
      event.preventDefault();
      this.#host.run(() => this.#check());
    };
    const submitOnCtrlEnter = (event: KeyboardEvent): void => {
      if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) submit(event);
    };
    const rows = Math.min(Math.max(text.split("\n").length + 1, FEWEST_ROWS), MOST_ROWS);
    return html`<div class="marking" part="marking">
      <form @submit=${submit}>
        <label class="small" for="lines-${id}">Your working, a step on each line, in your own names</label>
        <textarea id="lines-${id}" part="working-lines" rows=${rows} placeholder=${PLACEHOLDER}
          aria-describedby="asks-${id}" autocomplete="off" autocapitalize="off" autocorrect="off" spellcheck="false"
          .value=${live(text)} @keydown=${submitOnCtrlEnter}
          @input=${(event: Event) => this.#session.setWorking(this.#part, targetValue(event))}></textarea>
        <div class="row"><button part="mark-lines" aria-describedby="cost-${id}">Mark my lines</button>
          <span class="small muted" id="cost-${id}">It counts as help, as a hint does.</span></div>
      </form>
      <div role="status" part="marking-summary">${keyed(this.#checked, this.#statusView())}</div>
      ${this.#marksView()}
    </div>`;
  }

  #statusView(): unknown {
    if (!this.#checked) return nothing;
    const { text, marked, fault } = this.#checked;
    if (fault) return faultView(fault);
    if (!marked) return html`<p>Write a line of working first.</p>`;
    return html`<p>${text === this.#text ? summaryView(marked) : "These marks are for your lines as they were."}</p>`;
  }

  // The marks stay up while the reader mends a line.
  #marksView(): unknown {
    if (!this.#checked?.marked) return nothing;
    const texts = this.#checked.text.split("\n");
    return html`<ol aria-label="Marks">${this.#checked.marked.lines.map((line, index) =>
      lineView({ ...line, number: index + 1, text: texts[index] ?? "" }),
    )}</ol>`;
  }

  async #check(): Promise<void> {
    const { tutor, problem, variant } = this.#session;
    const text = this.#text;
    try {
      const marked = await tutor.checkWorking(problem.id, this.#part.id, text, variant.givens);
      if (marked.lines.every(({ verdict }) => verdict === "blank")) {
        this.#checked = { text };
        return;
      }
      // A line may be the answer to any part that is still open, and a mark would then tell whether it is right.
      const told = marked.lines.some(({ verdict }) => verdict !== "blank" && verdict !== "unreadable");
      if (told) this.#session.helpWith([this.#part, ...this.#session.openParts(this.#part)]);
      this.#checked = { text, marked };
    } catch (error) {
      this.#checked = { text, fault: faultOf(error) };
    }
  }
}
