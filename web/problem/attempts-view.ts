// A problem's other attempts, each of which can be opened again. It is loaded on first use.
import { css, html, nothing, type TemplateResult } from "lit";
import { type Attempt, isSelfMarked, standing, standingWords, type Variant } from "../progress/index.ts";
import { linkButton } from "../ui/index.ts";
import type { Host } from "./host.ts";
import type { Session } from "./shared.ts";

const styles = css`
  .attempts { margin: 0.6em 0 0; padding: 0; list-style: none; }
  .attempts li { padding: 0.45em 0; border-top: 1px solid var(--line); overflow-wrap: anywhere; }
  .attempts .asks > div { font-weight: 400; }
  .attempts .link { flex: none; }
`;

const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/** 0 for an attempt in which nothing was typed. */
function lastTypedAt({ parts }: Attempt): number {
  return Math.max(
    0,
    ...parts.flatMap(({ draft, working, tries }) => [draft.at, working?.at ?? 0, tries.at(-1)?.at ?? 0]),
  );
}

/** Undefined if the problem no longer takes them. */
async function numbersOf({ tutor, problem }: Session, { givens }: Variant): Promise<string | undefined> {
  const shown = await tutor.problem(problem.id, givens).catch(() => undefined);
  if (!shown) return undefined;
  const changed = shown.givens.filter((given) => given.changed);
  const settings = changed.map(({ kind, name, text }) => (kind === "number" ? `${name} = ${text}` : text));
  return settings.join(", ") || "The original numbers";
}

/** Answers to parts that the problem has lost are among them. */
function answersOf({ problem }: Session, { parts }: Attempt): string[] {
  const isTicked = (id: string): boolean => problem.parts.some((part) => part.id === id && isSelfMarked(part.kind));
  return parts.flatMap(({ id, draft, tries }) => (isTicked(id) ? [] : draft.text.trim() || tries.at(-1)?.text || []));
}

/** Returns what draws the list, the latest first. */
export async function attemptsView(
  host: Host,
  session: Session,
  open: (variant: Variant) => void,
): Promise<() => TemplateResult> {
  host.adopt(styles);
  const attempts = session.otherAttempts.toSorted((first, second) => lastTypedAt(second) - lastTypedAt(first));
  const numbers = await Promise.all(attempts.map((attempt) => numbersOf(session, attempt)));

  const row = (attempt: Attempt, place: number): TemplateResult => {
    const at = lastTypedAt(attempt);
    const result = standingWords(standing(session.problem, [attempt])) || "Not checked";
    const answers = answersOf(session, attempt);
    return html`<li><div class="asks">
        <div id="attempt-${place}"><b>${result}</b> ${at > 0 ? html`<span class="muted">· ${WHEN.format(at)}</span>` : nothing}</div>
        ${numbers[place] ? linkButton("Open", () => open(attempt), { about: `attempt-${place}` }) : nothing}</div>
      <div>${numbers[place] ?? "At numbers that this problem no longer takes"}</div>
      ${answers.length > 0 ? html`<div class="muted">You wrote <code>${answers.join("; ")}</code></div>` : nothing}</li>`;
  };
  return () => html`<ul class="attempts small" part="attempts" aria-label="Earlier attempts">${attempts.map(row)}</ul>`;
}
