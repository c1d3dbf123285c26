// A passage at the reader's numbers: the last that the core accepted, and why it refused any since.
import type { ChipSpec, Fault, Givens, Passage } from "../../wasm/api-types.ts";
import { refuse } from "../../wasm/input-error.ts";
import { passages } from "../../wasm/passages.ts";
import { faultOf } from "../ui/index.ts";
import { chipGiven, isSame, type Start } from "./shared.ts";

export interface Refusal {
  /** What the reader asked for. */
  givens: Givens;
  fault: Fault;
}

export class LivePassage {
  passage: Passage;
  refusal: Refusal | undefined;

  #start: Start;
  /** Asked for, and not yet sent to the core. */
  #waiting: Givens | undefined;
  #isBusy = false;
  readonly #onChange: () => void;

  constructor(start: Start, onChange: () => void) {
    this.#start = start;
    this.passage = start.passage;
    this.#onChange = onChange;
  }

  get start(): Start {
    return this.#start;
  }

  /** The givens that the reader has moved from where they started. */
  get changes(): Givens {
    const { givens } = this.#start.passage;
    return Object.fromEntries(
      Object.entries(this.passage.givens).filter(([name, value]) => !isSame(value, givens[name])),
    );
  }

  /** What was last asked of a given, so that a key can step over a value that is refused. */
  wanted(name: string): Givens[string] | undefined {
    return this.#waiting?.[name] ?? this.refusal?.givens[name] ?? this.passage.givens[name];
  }

  /** However often it is called, the core is asked once in a frame. */
  set(givens: Givens): void {
    this.#waiting = { ...this.#waiting, ...givens };
    this.#schedule();
  }

  dropRefusal(): void {
    this.refusal = undefined;
  }

  /** Goes back to a start. The `kept` changes are made again, if they can be. */
  async restart(start = this.#start, kept: Givens = {}): Promise<void> {
    this.#start = start;
    this.#waiting = undefined;
    const passage = isSame(kept, {})
      ? start.passage
      : await passages.passage(start.passage.id, { ...start.passage.givens, ...kept }).catch(() => start.passage);
    if (start !== this.#start) return;
    this.passage = passage;
    this.refusal = undefined;
    this.#onChange();
  }

  #schedule(): void {
    if (this.#isBusy || !this.#waiting) return;
    this.#isBusy = true;
    requestAnimationFrame(async () => {
      const givens = this.#waiting;
      this.#waiting = undefined;
      if (givens) await this.#apply(givens);
      this.#isBusy = false;
      this.#schedule();
    });
  }

  async #apply(givens: Givens): Promise<void> {
    const start = this.#start;
    const { id, givens: now } = this.passage;
    try {
      const passage = await passages.passage(id, { ...now, ...(await this.#followingChip(givens)), ...givens });
      if (start !== this.#start) return;
      this.passage = passage;
      this.refusal = undefined;
    } catch (error) {
      if (start !== this.#start) return;
      this.refusal = { givens, fault: faultOf(error) };
    }
    this.#onChange();
  }

  /** A chip that is picked here is held to the passage's rules for a reader's chip, and brings along what they set. */
  async #followingChip(givens: Givens): Promise<Givens> {
    const { id, givens: now } = this.passage;
    const name = chipGiven(this.passage) ?? "";
    const [from, to] = [now[name], givens[name]];
    if (typeof to !== "string" || to === from) return {};
    const fittedTo = (chip: unknown): Promise<Passage> =>
      passages.passage(id, {}, { setup: { ...this.#start.setup, chip: chip as ChipSpec } });
    const after = await fittedTo(to);
    const use = after.setup.chip;
    if (use?.outcome === "kept") refuse(name, use.why);
    const before = (await fittedTo(from)).givens;
    return Object.fromEntries(Object.entries(after.givens).filter(([each, value]) => !isSame(value, before[each])));
  }
}
