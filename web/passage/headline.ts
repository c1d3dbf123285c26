// What a closed line says once the reader has a set-up.

import { readingSlot, setupSlot } from "./common.ts";
import type { Source } from "./host.ts";
import { idOf, problemsGivenAway, SETUP_PARTS, startOf, whoseOtherwise } from "./shared.ts";

export interface Headline {
  /** Whose figure it is, or why there is none. */
  about: string;
  figure: string;
}

async function headlineOf(source: Source, hasBeenPredicted: () => boolean): Promise<Headline> {
  const start = await startOf(await idOf(source), source, setupSlot.read());
  const { passage } = start;
  const withOutcome = (outcome: string) => SETUP_PARTS.filter((part) => passage.setup[part]?.outcome === outcome);
  const used = withOutcome("used").map((part) => passage.setup[part]?.name);
  const whose = whoseOtherwise(start);
  const kept = withOutcome("kept");
  if (used.length === 0) return { about: `keeps ${whose} ${kept.join(" and ") || "numbers"}`, figure: "" };
  if ((await problemsGivenAway(passage)).some(({ isAhead }) => isAhead()))
    return { about: "gives away an answer", figure: "" };
  if (readingSlot.read().predict_first && passage.questions.length > 0 && !hasBeenPredicted())
    return { about: "predict first", figure: "" };
  const names = [...used, ...kept.map((part) => `${whose} ${part}`)].join(", ");
  return { about: `${start.setup.model?.unread?.length ? "A guess for " : ""}${names}:`, figure: passage.headline };
}

let queue: Promise<unknown> = Promise.resolve();

/** Each line has a task of its own, so that a page of them makes no long one. */
export function headlineInTurn(
  source: Source,
  isWanted: () => boolean,
  hasBeenPredicted: () => boolean,
): Promise<Headline | undefined> {
  const turn = queue.then(async () => {
    await new Promise((resolve) => setTimeout(resolve));
    return isWanted() ? headlineOf(source, hasBeenPredicted) : undefined;
  });
  queue = turn.catch(() => undefined);
  return turn;
}
