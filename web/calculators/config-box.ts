import type { CalculatorField, Fault, FieldGroup } from "../../wasm/api-types.ts";
import { faultOf } from "../ui/index.ts";
import { checkedConfig, textOfFile } from "./config-file.ts";
import { FROM_CONFIG } from "./draft.ts";
import type { Texts } from "./link.ts";

const BOX: CalculatorField = {
  name: "config",
  kind: "file",
  label: "config.json",
  help: "",
  initial: "",
  derived: false,
};

export interface ConfigListener {
  /** `isKeystroke` when it differs from the box's last text by a key or so. */
  accept(config: string, what: string, isKeystroke: boolean): void;
  refuse(message: string): void;
  update(): void;
}

/** Holds a new config.json back from the draft until the core has read it, so a broken one changes nothing. */
export class ConfigBox {
  /** Text in the box that is not the model in use. */
  #waiting: string | undefined;
  #fault: Fault | undefined;
  #isChecking = false;
  /** A later offer overtakes one that is still being read. */
  #offers = 0;
  readonly #listener: ConfigListener;

  constructor(listener: ConfigListener) {
    this.#listener = listener;
  }

  get isChecking(): boolean {
    return this.#isChecking;
  }

  /** The box is empty or wrong, so the results are another model's. */
  get isUnused(): boolean {
    return this.#waiting !== undefined && (this.#fault !== undefined || !this.#waiting.trim());
  }

  /** What the form shows in place of the draft's own texts. */
  get texts(): Texts {
    return this.#waiting === undefined ? {} : { model: FROM_CONFIG, config: this.#waiting };
  }

  /** The core's groups, with the box after the choice of model even while the model in use is from the catalog. */
  amongGroups(groups: readonly FieldGroup[]): readonly FieldGroup[] {
    const hasBox = groups.some(({ fields }) => fields.some(({ name }) => name === BOX.name));
    if (this.#waiting === undefined || hasBox) return groups;
    const withBox = (field: CalculatorField): CalculatorField[] => (field.name === "model" ? [field, BOX] : [field]);
    return groups.map((group) => ({ ...group, fields: group.fields.flatMap(withBox) }));
  }

  amongFaults(faults: readonly Fault[]): readonly Fault[] {
    if (this.#waiting === undefined) return faults;
    return [...(this.#fault ? [this.#fault] : []), ...faults.filter(({ field }) => field !== BOX.name)];
  }

  discard(): void {
    this.#offers += 1;
    this.#waiting = undefined;
    this.#fault = undefined;
    this.#isChecking = false;
    this.#listener.update();
  }

  /** Lets go of text that the draft has taken, once the core's own groups have a box for it. */
  settle(config: string | undefined): void {
    if (!this.#isChecking && this.#waiting === config && !this.isUnused) this.#waiting = undefined;
  }

  type(text: string, isKeystroke = false): void {
    const fault = this.#fault;
    this.discard();
    this.#waiting = text;
    if (!text.trim()) return;
    // The last fault stays until the next verdict, so that the form does not jump at each key.
    this.#fault = fault;
    const accept = (config: string): void => {
      this.#waiting = config;
      this.#listener.accept(config, `Model set to the ${isKeystroke ? "edited" : "pasted"} config.json.`, isKeystroke);
    };
    void this.#offer(checkedConfig(text, { asWritten: isKeystroke }), accept, ({ code, message }) => {
      this.#fault = { code, message, field: BOX.name };
    });
  }

  open(file: File): void {
    const accept = (config: string): void => {
      this.#waiting = config;
      this.#listener.accept(config, `Model set to the file ${file.name}.`, false);
    };
    void this.#offer(textOfFile(file).then(checkedConfig), accept, ({ message }) =>
      this.#listener.refuse(`${file.name} cannot be used, so nothing was changed. ${message}`),
    );
  }

  async #offer(config: Promise<string>, accept: (text: string) => void, refuse: (fault: Fault) => void): Promise<void> {
    this.#offers += 1;
    const offer = this.#offers;
    this.#isChecking = true;
    this.#listener.update();
    const verdict = await config.catch(faultOf);
    if (offer !== this.#offers) return;
    this.#isChecking = false;
    if (typeof verdict === "string") {
      this.#fault = undefined;
      accept(verdict);
    } else {
      refuse(verdict);
    }
    this.#listener.update();
  }
}
