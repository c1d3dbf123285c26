// Fits a passage to the reader's chip or model. It is loaded once they have one.
import type { Passage, SetupUse } from "../../wasm/api-types.ts";
import { passages } from "../../wasm/passages.ts";
import { faultOf } from "../ui/index.ts";
import type { ReaderSetup } from "./common.ts";
import { chipGiven, isSame, type SetupPart, type Start } from "./shared.ts";

/** The core's refusal, in words. A failed download is thrown on. */
function refusalOf(error: unknown): string {
  const { code, message } = faultOf(error);
  if (code === "failed") throw error;
  return message;
}

/** `start` with one more part of the set-up, or with the reason that it cannot have it. */
export async function withPart(start: Start, part: SetupPart, wanted: ReaderSetup): Promise<Start> {
  const { passage: before, pageGivens } = start;
  const setup = { ...start.setup, [part]: part === "chip" ? (wanted.own_chip ?? wanted.chip) : wanted.model };
  const told = (passage: Passage, use: SetupUse | undefined): Passage => ({
    ...passage,
    setup: { ...before.setup, [part]: use },
  });
  const kept = (name: string, why: string): Start => ({
    ...start,
    passage: told(before, { name, outcome: "kept", why }),
  });
  try {
    const fitted = await passages.passage(before.id, {}, { setup });
    const use = fitted.setup[part];
    if (use?.outcome !== "used") return { ...start, passage: told(before, use) };
    const isSet = (name: string, changed: boolean): boolean =>
      changed || (part === "chip" && name === chipGiven(before));
    const clash = fitted.controls.find(({ name, changed }) => isSet(name, changed) && name in pageGivens);
    if (clash) return kept(use.name, `This page sets ${clash.means}.`);
    const passage = isSame(pageGivens, {}) ? fitted : await passages.passage(before.id, pageGivens, { setup });
    const taken = passage.controls
      .filter(({ name, kind, value }) => kind !== "chip" && !isSame(value, before.givens[name]))
      .map(({ means, text }) => `${means}: ${text}`);
    return { ...start, setup, passage: told(passage, use), taken: { ...start.taken, [part]: taken } };
  } catch (error) {
    const name = String(
      (part === "chip" ? (wanted.own_chip?.name ?? wanted.chip) : wanted.model?.name) ?? "your model",
    );
    return kept(name, `Your saved ${part} cannot be used. ${refusalOf(error)}`);
  }
}
