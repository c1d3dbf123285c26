import type { CSSResult } from "lit";
import type { Verdict } from "../../wasm/api-types.ts";
import type { PartState } from "../progress/index.ts";

/** The `detail` of a `scaling-verdict` event. */
export interface VerdictDetail {
  problem: string;
  part: string;
  verdict: Verdict;
  message: string;
  slips: { id: string; message: string }[];
  state: PartState;
}

/** What the views need of the element that shows them. */
export interface Host {
  requestUpdate(): void;
  /** Runs an action, tells the reader if it fails, and draws again. */
  run(action: () => Promise<unknown>): void;
  /** Adds styles to the element's own, once. */
  adopt(styles: CSSResult): void;
  announceVerdict(detail: VerdictDetail): void;
  /** Moves the focus to the first match for `selector`, once it has been drawn. */
  focusOn(selector: string): void;
}
