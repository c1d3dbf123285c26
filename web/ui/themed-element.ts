import { LitElement } from "lit";

/** An element that follows `<html data-theme>` live. Without that attribute it inherits the page's `color-scheme`. */
export class ThemedElement extends LitElement {
  readonly #observer = new MutationObserver(() => this.#followTheme());

  /** Templates write `compact="false"` to mean that it is off. */
  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    const isFlag = (this.constructor as typeof LitElement).getPropertyOptions(name).type === Boolean;
    if (isFlag && value?.toLowerCase() === "false") this.removeAttribute(name);
    else super.attributeChangedCallback(name, old, value);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#observer.observe(document.documentElement, { attributeFilter: ["data-theme"] });
    this.#followTheme();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#observer.disconnect();
  }

  #followTheme(): void {
    const theme = document.documentElement.getAttribute("data-theme");
    if (theme) this.setAttribute("data-scheme", theme);
    else this.removeAttribute("data-scheme");
  }
}

/** Registers a tag, unless another copy of the script already has. */
export function defineOnce(tag: string, element: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, element);
}
