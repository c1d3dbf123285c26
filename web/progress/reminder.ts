import { html, nothing } from "lit";
import { baseStyles, defineOnce, linkButton, ThemedElement } from "../ui/index.ts";
import { exportSlot, exportWork, putOffReminder, triesToRemindOf } from "./exports.ts";

/** Reminds a reader who has much work to export it. With `unsaved`, it only offers the export, whatever there is. */
export class ScalingExportReminder extends ThemedElement {
  static override properties = { unsaved: { type: Boolean }, checks: { attribute: false } };

  static override styles = baseStyles;

  declare unsaved: boolean | undefined;
  /** Changing it has the work counted again. */
  declare checks: number | undefined;

  #stopWatching: (() => void) | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#stopWatching = exportSlot.watch(() => this.requestUpdate());
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#stopWatching?.();
  }

  protected override render(): unknown {
    const exportButton = linkButton("Export your work", exportWork);
    if (this.unsaved) return html`<div class="small">${exportButton}</div>`;
    const tries = triesToRemindOf();
    if (tries === 0) return nothing;
    return html`<div class="note close">
      <p>${tries} of your answers are only in this browser, which may clear them. Safari does after seven days away.</p>
      <div class="row">${exportButton}${linkButton("Not now", putOffReminder)}</div></div>`;
  }
}

defineOnce("scaling-export-reminder", ScalingExportReminder);
