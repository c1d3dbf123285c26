// <scaling-book>: puts a collapsed grader under each question of the chapter that it is in.
import { readProblemIndex } from "../../wasm/assets.ts";
import { isLinkTo } from "../progress/link.ts";
import { showNotice } from "./notice.ts";
import { placeGraders } from "./recognition/placement.ts";
import { hasQuestions, type Question, type TypesetMath } from "./recognition/questions.ts";
import { graderSwitch, gradersAreOff, progressSwitch, rememberGradersOff } from "./switch.ts";

interface MathJaxGlobal {
  startup?: { document?: { math?: Iterable<{ typesetRoot: Node; math: string }> } };
}

/** MathJax takes the TeX out of the page, but keeps a list of it. */
function typesetMath(): TypesetMath {
  const items = (globalThis as { MathJax?: MathJaxGlobal }).MathJax?.startup?.document?.math ?? [];
  return new Map([...items].map((item) => [item.typesetRoot, ` ${item.math} `]));
}

/** Makes a change without moving the text at the top of the viewport. Not every browser does this by itself. */
function holdingStill(change: () => void): void {
  const anchor = [...document.querySelectorAll("p, li, h2, h3")].find(
    (text) => text.getBoundingClientRect().bottom > 0,
  );
  const top = () => anchor?.getBoundingClientRect().top ?? 0;
  const before = top();
  change();
  scrollBy({ top: top() - before, behavior: "instant" });
}

function parsed(): Promise<unknown> {
  if (document.readyState !== "loading") return Promise.resolve();
  return new Promise((resolve) => document.addEventListener("DOMContentLoaded", resolve, { once: true }));
}

/** The chapter's graders, which all of a page's `<scaling-book>` tags share. */
class Graders {
  readonly #all: HTMLElement[] = [];
  readonly #turnOn = graderSwitch("Show the graders", () => this.turn("on"));
  #leftAlone = 0;

  leaveAlone(label: string, reason: string): void {
    console.info(`scaling-companion left "${label}" alone: ${reason}.`);
    this.#leftAlone += 1;
  }

  add(id: string, { elements }: Question, site: string | null): void {
    const grader = document.createElement("scaling-problem");
    grader.setAttribute("problem", id);
    grader.setAttribute("compact", "");
    if (site) grader.setAttribute("permalink", `${site}${id.replace(".", "/")}/`);
    grader.style.marginBottom = "1em";
    const turnOff = graderSwitch("Hide all graders", () => this.turn("off", grader));
    for (const control of [progressSwitch(), turnOff]) {
      control.slot = "aside";
      grader.append(control);
    }
    elements.at(-1)?.after(grader);
    this.#all.push(grader);
  }

  /** While they are hidden, one switch stands in the place of `from`. */
  show(shown: boolean, from = this.#all[0]): void {
    for (const grader of this.#all) grader.style.display = shown ? "" : "none";
    if (shown) this.#turnOn.remove();
    else from?.before(this.#turnOn);
  }

  /** A link is a request for its grader, even from a reader who has hidden them all. */
  showLinked(): void {
    const linked = this.#all.find((grader) => isLinkTo(location.hash, grader.getAttribute("problem") ?? ""));
    if (linked) linked.style.display = "";
  }

  /** The nearest question may be many screens away, so nothing else would show that they have come. */
  announce(host: HTMLElement): void {
    const count = this.#all.length;
    const next = this.#all.find((grader) => grader.getBoundingClientRect().top > 0) ?? this.#all[0];
    const added = count > 0 ? `Graders are under ${count} of this page's questions.` : "No question here has a grader.";
    const others = this.#leftAlone > 0 ? ` Questions that are new or have changed get none: ${this.#leftAlone}.` : "";
    showNotice(host, added + others, next && { "Go to the next": () => next.scrollIntoView({ block: "center" }) });
  }

  turn(state: "on" | "off", from?: HTMLElement): void {
    const next = this.#turnOn.nextElementSibling;
    rememberGradersOff(state === "off");
    holdingStill(() => this.show(state === "on", from));
    // The button that had the focus has just gone.
    const host = state === "on" ? next : this.#turnOn;
    host?.shadowRoot?.querySelector<HTMLElement>("button, summary")?.focus({ preventScroll: true });
  }
}

async function attachGraders(site: string | null): Promise<Graders> {
  await parsed();
  const graders = new Graders();
  if (!hasQuestions(document)) return graders;
  const index = await readProblemIndex();
  const placements = placeGraders(document, location.pathname, index, typesetMath());
  holdingStill(() => {
    for (const { question, id, reason, hasOwnWidget } of placements) {
      if (id === undefined) graders.leaveAlone(question.label, reason);
      else if (!hasOwnWidget) graders.add(id, question, site);
    }
    graders.show(!gradersAreOff());
  });
  graders.showLinked();
  addEventListener("hashchange", () => graders.showLinked());
  return graders;
}

let attaching: Promise<Graders> | undefined;

class BookElement extends HTMLElement {
  async connectedCallback(): Promise<void> {
    attaching ??= attachGraders(this.getAttribute("site"));
    try {
      const graders = await attaching;
      if (this.#isSet("requested") && gradersAreOff()) graders.turn("on");
      this.replaceChildren();
      if (this.#isSet("announce")) graders.announce(this);
    } catch (error) {
      attaching = undefined;
      console.warn(error);
      showNotice(this, "The graders could not be downloaded.", { "Try again": () => this.connectedCallback() });
    }
  }

  #isSet(name: string): boolean {
    return (this.getAttribute(name)?.toLowerCase() ?? "false") !== "false";
  }
}

if (!customElements.get("scaling-book")) customElements.define("scaling-book", BookElement);
