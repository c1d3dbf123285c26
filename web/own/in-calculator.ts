// A reader's own chips and models in a calculator. Its `chip` or `model` input holds the whole definition as JSON, so a
// link carries it like any other input.
import { nothing, type ReactiveElement } from "lit";
import type { Calculation, CalculatorField, FieldGroup } from "../../wasm/api-types.ts";
import { FROM_CONFIG } from "../calculators/draft.ts";
import type { Texts } from "../calculators/link.ts";
import { linkButton } from "../ui/index.ts";
import { Keeper, type Use } from "./keeper.ts";
import { type Definition, isSameDefinition, KINDS, type Kind } from "./shelf.ts";
import { kept, keptAs } from "./store.ts";

export { keeperStyles } from "./keeper.ts";

/** What this needs of the calculator. */
export interface Calculator {
  texts: Readonly<Texts>;
  groups: readonly FieldGroup[];
  latest: Calculation | undefined;
  isBusy: boolean;
  /** Removes some inputs and sets others. With `what`, which tells of it, that can be undone. */
  edit(removed: readonly string[], texts: Texts, what?: string): void;
}

const isKind = (name: string): name is Kind => KINDS.some((kind) => kind === name);
const isDefinition = (text: string): boolean => text.trimStart().startsWith("{");

/** Undefined for an id, and for text that the core will fault. */
function definitionIn(kind: Kind, text = ""): Definition | undefined {
  try {
    const { id: _, ...stated } = isDefinition(text) && JSON.parse(text);
    if (Object.keys(stated).length === 0) return undefined;
    // A calculator starts from the maker's figures, and a passage would not unless it were told.
    const whole = kind === "chip" ? { figures: "maker", ...stated } : stated;
    return keptAs(kind, stated)?.definition ?? { ...whole, name: String(stated.name ?? "").trim() || `My ${kind}` };
  } catch {
    return undefined;
  }
}

export class OwnInCalculator {
  readonly #calculator: () => Calculator;
  readonly #keepers: Record<Kind, Keeper>;

  constructor(host: ReactiveElement, calculator: () => Calculator) {
    this.#calculator = calculator;
    const keeper = (kind: Kind): Keeper => new Keeper(host, kind, () => this.#use(kind));
    this.#keepers = { chip: keeper("chip"), model: keeper("model") };
  }

  /** The groups, with what the reader keeps at the head of the menus. */
  withKept(groups: readonly FieldGroup[]): FieldGroup[] {
    return groups.map((group) => ({ ...group, fields: group.fields.map((field) => this.#withOptions(field)) }));
  }

  /** What goes under a group of fields. */
  under({ follows: kind, adjustments }: FieldGroup): unknown {
    if (!isKind(kind)) return nothing;
    const { latest, edit } = this.#calculator();
    const { clearable = [], edited = false } = latest?.own[kind] ?? {};
    const button = (label: string, act: () => void): unknown =>
      linkButton(label, () => {
        act();
        this.#keepers[kind].focus();
      });
    const remove = (): void => edit(adjustments, {}, `Your changes to the ${kind} are removed.`);
    const none = Object.fromEntries(clearable.map((name) => [name, "none"]));
    const clear = (): void => edit([], none, "The borrowed rates and price are cleared.");
    return this.#keepers[kind].view([
      edited ? button("Remove my changes", remove) : nothing,
      clearable.length > 0 ? button("Clear the rates and price that it borrows", clear) : nothing,
    ]);
  }

  offersView(): unknown {
    return KINDS.map((kind) => (this.#menu(kind) ? this.#keepers[kind].offerView() : nothing));
  }

  #menu(kind: Kind): CalculatorField | undefined {
    return this.#calculator()
      .groups.flatMap(({ fields }) => fields)
      .find(({ name }) => name === kind);
  }

  #withOptions(field: CalculatorField): CalculatorField {
    const { name: kind, options = [] } = field;
    if (!isKind(kind)) return field;
    const text = this.#calculator().texts[kind]?.trim() ?? "";
    const chosen = definitionIn(kind, text);
    const yours = kept(kind).map(({ definition }) => ({
      id: isSameDefinition(definition, chosen) ? text : JSON.stringify(definition),
      label: definition.name,
      group: `Your ${kind}s`,
    }));
    // The core's option for it may be a calculation behind.
    const label = options.find(({ id }) => id === text)?.label ?? chosen?.name ?? `Your ${kind}`;
    const isUnkept = isDefinition(text) && !yours.some(({ id }) => id === text);
    const unkept = isUnkept ? [{ id: text, label, group: "Not kept" }] : [];
    const all = [...unkept, ...yours, ...options.filter(({ id }) => !isDefinition(id))];
    const editedId = this.#calculator().latest?.own[kind]?.edited && text !== FROM_CONFIG && (text || field.initial);
    const marked = (label: string): string => `${label.replace(/ \(edited\)$/, "")} (edited)`;
    return {
      ...field,
      options: all.map((each) => (each.id === editedId ? { ...each, label: marked(each.label) } : each)),
    };
  }

  #use(kind: Kind): Use {
    const { texts, groups, latest, isBusy, edit } = this.#calculator();
    const chosen = definitionIn(kind, texts[kind]);
    const own = latest?.own[kind];
    const boxes = groups.find(({ follows }) => follows === kind)?.adjustments ?? [];
    const edits = kind === "model" ? [...boxes, "config"] : boxes;
    const isFaulted = latest?.faults.some(({ field = "" }) => field === kind || edits.includes(field));
    const isMade = own && (own.edited || !chosen) && !isSameDefinition(own.definition, chosen);
    // The core marks an edited chip's name so, but leaves a model's as it was.
    const name = `${own?.definition.name || `My ${kind}`}${kind === "model" && own?.edited ? " (edited)" : ""}`;
    const listed = this.#menu(kind)?.options?.filter(({ id }) => !isDefinition(id)) ?? [];
    return {
      chosen,
      made: isMade ? { ...own.definition, name } : undefined,
      isReady: Boolean(own?.usable) && !isBusy && !isFaulted,
      listedNames: listed.map(({ label }) => label),
      choose: (definition, hasEdits) => edit(hasEdits ? edits : [], { [kind]: JSON.stringify(definition) }),
    };
  }
}
