import { css, html, nothing, type TemplateResult } from "lit";
import { passages } from "../../wasm/passages.ts";
import { loadTutor } from "../../wasm/tutor.ts";
import { drillSlot } from "../drill/drill.ts";
import { importBelongings } from "../own/carrying.ts";
import { shelfNotice } from "../own/store.ts";
import { download } from "../ui/download.ts";
import { baseStyles, defineOnce, faultOf, ThemedElement } from "../ui/index.ts";
import { counted, LARGEST_ARCHIVE_BYTES, problemsBegun, readArchive, setAsideData } from "./archive.ts";
import { EXPORT_NAME, exportSlot, exportWork, fromAnExport, NEVER_EXPORTED, wholeArchive } from "./exports.ts";
import { importArchive } from "./import.ts";
import { askToKeepStorage, NO_DRAFT, NO_WORK, problemSlot, scratchpadSlot } from "./index.ts";
import { markdownRecord } from "./markdown.ts";

/** After these, there may be more work: from another tab, or from a problem in this page. */
const WORK_EVENTS = ["storage", "scaling-verdict"];

/** The reader's chips, models and set-up, and data that was kept aside, are left as they are. */
function eraseWork(): void {
  for (const id of problemsBegun()) problemSlot(id).update(() => NO_WORK);
  scratchpadSlot.update(() => NO_DRAFT);
  drillSlot.update(() => null);
  exportSlot.update(() => NEVER_EXPORTED);
}

/** Exports and imports everything that the reader has done. */
export class ScalingProgress extends ThemedElement {
  static override styles = [
    baseStyles,
    css`
      h2 { margin-top: 1.3em; font-size: 1.1em; }
      li { overflow-wrap: anywhere; }
    `,
  ];

  #outcome: { tone: "right" | "close" | "wrong"; text: string } | undefined;

  readonly #refresh = (): void => this.requestUpdate();

  override connectedCallback(): void {
    super.connectedCallback();
    for (const type of WORK_EVENTS) addEventListener(type, this.#refresh);
    this.#refresh();
    // By then, work that an earlier page could not store has been tried again.
    void this.updateComplete.then(this.#refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const type of WORK_EVENTS) removeEventListener(type, this.#refresh);
  }

  async #exportMarkdown(): Promise<void> {
    const archive = wholeArchive();
    try {
      const tutor = await loadTutor();
      const known = [...(await tutor.problems()), ...(await passages.passages())];
      const begun = known.filter(({ id }) => archive.problems.some((each) => each.id === id));
      const problems = await Promise.all(begun.map(({ id }) => tutor.problem(id)));
      download(`${EXPORT_NAME}.md`, markdownRecord(archive, problems), "text/markdown");
    } catch (error) {
      this.#outcome = { tone: "wrong", text: `The record could not be made. ${faultOf(error).message}` };
      this.requestUpdate();
    }
  }

  async #import(event: Event): Promise<void> {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (!file) return;
    try {
      // One byte past the limit is enough for a huge file to be refused.
      const archive = readArchive(new Uint8Array(await file.slice(0, LARGEST_ARCHIVE_BYTES + 1).arrayBuffer()));
      const { isWhole, text } = fromAnExport(() => importArchive(archive, file.name, importBelongings(archive)));
      this.#outcome = { tone: isWhole ? "right" : "wrong", text };
      askToKeepStorage();
    } catch (error) {
      this.#outcome = { tone: "wrong", text: `Nothing was imported from ${file.name}. ${faultOf(error).message}` };
    }
    // So that choosing the same file again is noticed.
    input.value = "";
    this.requestUpdate();
  }

  #erase(): void {
    if (
      !confirm(
        "Erase every answer, scratchpad and drill at this site? Only an export can bring them back. Your chips, models and set-up stay.",
      )
    )
      return;
    eraseWork();
    this.#outcome = { tone: "close", text: "Your work has been erased." };
    this.requestUpdate();
  }

  protected override render(): TemplateResult {
    const { problems, scratchpad, chips = [], models = [] } = wholeArchive();
    const outcome = this.#outcome;
    const slots = [...problems.map(({ id }) => problemSlot(id)), scratchpadSlot];
    const { notice } = slots.find((slot) => slot.isUnsaved) ?? scratchpadSlot;
    const isEmpty = problems.length === 0 && !scratchpad.text && !drillSlot.read();
    const own = `You keep ${counted(chips.length, "chip")} and ${counted(models.length, "model")} of your own here.`;
    return html`
      <p>This browser holds your work on ${counted(problems.length, "problem")} at this site.
        ${chips.length + models.length > 0 ? own : nothing}
        To move work between the book's site and the companion's, export it from one and import it into the other.</p>
      ${[notice, shelfNotice()].filter(Boolean).map((each) => html`<p class="note close">${each}</p>`)}
      <h2>Export</h2>
      <p>The JSON file is a full copy, with your chips, models and set-up, to keep or to take to another browser.
        The Markdown record is for reading.</p>
      <p>Export now and then. A browser may clear a site's storage, and Safari does after seven days without a visit.</p>
      <div class="row">
        <button @click=${exportWork}>Export JSON</button>
        <button @click=${this.#exportMarkdown}>Export Markdown</button>
      </div>
      <h2>Import</h2>
      <p>An import is merged with what is here: every try, chip and model from both is kept.</p>
      <button @click=${() => this.renderRoot.querySelector("input")?.click()}>Import JSON…</button>
      <input type="file" accept=".json,application/json" hidden @change=${this.#import}>
      <div role="status">${outcome ? html`<p class="note ${outcome.tone}">${outcome.text}</p>` : nothing}</div>
      <h2>Start over</h2>
      <p><button ?disabled=${isEmpty} @click=${this.#erase}>Erase my work</button></p>
      ${this.#asideView()}`;
  }

  #asideView(): unknown {
    const aside = setAsideData();
    if (aside.length === 0) return nothing;
    return html`<h2>Kept aside</h2>
      <p>This data is damaged or from a newer version. It has not been changed.</p>
      <ul>${aside.map(
        ({ name, raw }) =>
          html`<li><button class="link" @click=${() => download(`${name}.txt`, raw)}>Download ${name}</button></li>`,
      )}</ul>`;
  }
}

defineOnce("scaling-progress", ScalingProgress);
