import type { Calculation, CalculatorKind, Fault, FieldGroup } from "../../wasm/api-types.ts";
import { nextTask } from "../../wasm/sliced-search.ts";
import { tools } from "../../wasm/tools.ts";
import { faultOf } from "../ui/index.ts";
import type { Draft } from "./draft.ts";

// A search that ends sooner shows no progress bar, which would only flicker.
const PATIENCE_MS = 120;

/** Boxes that are kept from an earlier calculation must not say how its texts were read. */
function withReadingsOf(calculation: Calculation, groups: readonly FieldGroup[]): FieldGroup[] {
  const latest = calculation.groups.flatMap(({ fields }) => fields);
  const readingOf = (name: string): string => latest.find((field) => field.name === name)?.reading ?? "";
  return groups.map((group) => ({
    ...group,
    fields: group.fields.map((field) => ({ ...field, reading: readingOf(field.name) })),
  }));
}

/** Keeps a calculator's results in step with a draft. A newer run stops an older one. */
export class Runner {
  /** The last calculation, which may be only faults. */
  latest: Calculation | undefined;
  /** The last that had results. */
  answered: Calculation | undefined;
  groups: readonly FieldGroup[] = [];
  /** Why there is no calculation at all: a failed download, or an unknown kind. */
  failure: Fault | undefined;
  /** The share done, while a long search is under way. */
  progress: number | undefined;
  isBusy = false;
  /** Messages about inputs that this calculator does not have, which were left out. */
  ignored: string[] = [];

  readonly #kind: CalculatorKind;
  readonly #draft: Draft;
  readonly #onChange: () => void;
  #abort = new AbortController();

  constructor(kind: string, draft: Draft, onChange: () => void) {
    // The core refuses an unknown kind by name.
    this.#kind = kind as CalculatorKind;
    this.#draft = draft;
    this.#onChange = onChange;
  }

  stop(): void {
    this.#abort.abort();
  }

  async run(): Promise<void> {
    this.stop();
    this.#abort = new AbortController();
    const { signal } = this.#abort;
    this.isBusy = true;
    this.#onChange();
    try {
      // Showing the keystroke, calculating and drawing the result are a task each.
      await nextTask();
      const calculation = await this.#calculate(signal);
      await nextTask();
      signal.throwIfAborted();
      this.#accept(calculation);
    } catch (error) {
      if (signal.aborted) return;
      this.failure = faultOf(error);
    }
    this.isBusy = false;
    this.progress = undefined;
    this.#onChange();
  }

  async #calculate(signal: AbortSignal): Promise<Calculation> {
    const start = performance.now();
    const onProgress = (share: number): void => {
      if (share === 1 || performance.now() - start < PATIENCE_MS) return;
      this.progress = share;
      this.#onChange();
    };
    for (;;) {
      signal.throwIfAborted();
      try {
        return await tools.calculate(this.#kind, this.#draft.texts, { signal, onProgress });
      } catch (error) {
        const { code, field = "", message } = faultOf(error);
        if (signal.aborted || code === "failed" || this.#draft.get(field) === undefined) throw error;
        this.#draft.take([field]);
        this.ignored.push(message);
      }
    }
  }

  #accept(calculation: Calculation): void {
    this.failure = undefined;
    this.latest = calculation;
    if (calculation.faults.length === 0) this.answered = calculation;
    // Half-typed notation must not make the other boxes come and go.
    const shown = this.groups.flatMap(({ fields }) => fields.map(({ name }) => name));
    const canKeep = calculation.provisional && calculation.faults.every(({ field = "" }) => shown.includes(field));
    this.groups = canKeep ? withReadingsOf(calculation, this.groups) : calculation.groups;
  }
}
