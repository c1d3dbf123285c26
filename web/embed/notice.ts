// A message at the foot of the screen, for what has no place in the book's text.

const styles = new CSSStyleSheet();
styles.replaceSync(`
  div { position: fixed; inset: auto 0 1rem; z-index: 2000; display: flex; flex-wrap: wrap; align-items: baseline;
        gap: 0.2em 1.2em; box-sizing: border-box; width: fit-content; max-width: min(40rem, 100vw - 1.5rem);
        margin: auto; padding: 0.7em 1em; border: 1px solid #777; border-radius: 8px; box-shadow: 0 2px 12px #0005;
        background: var(--global-card-bg-color, Canvas); color: var(--global-text-color, CanvasText);
        font-size: 1rem; line-height: 1.4 }
  button { min-height: 32px; padding: 0; border: 0; background: none; color: inherit; cursor: pointer; font: inherit;
           font-weight: 600; text-decoration: underline; text-underline-offset: 0.15em }
  @media print { div { display: none } }`);

let shown: HTMLElement | undefined;

function closeNotice(): void {
  shown?.remove();
}

/** Takes the place of any earlier notice. Each of `actions` is a button, by its label, that also closes it. */
export function showNotice(host: HTMLElement, text: string, actions: Record<string, () => unknown> = {}): void {
  closeNotice();
  const buttons = Object.entries({ ...actions, Close: () => {} }).map(([label, action]) => {
    const button = document.createElement("button");
    button.textContent = label;
    button.addEventListener("click", () => {
      closeNotice();
      action();
    });
    return button;
  });
  shown = document.createElement("div");
  shown.setAttribute("role", "alert");
  shown.append(text, ...buttons);
  const root = host.shadowRoot ?? host.attachShadow({ mode: "open" });
  root.adoptedStyleSheets = [styles];
  root.append(shown);
}
