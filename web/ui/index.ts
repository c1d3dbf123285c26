// What the widgets share. Through this one entry it is downloaded as one file, not as one for each set of its users.
export { live } from "lit/directives/live.js";
export { repeat } from "lit/directives/repeat.js";
export * from "./approach.ts";
export * from "./fault.ts";
export * from "./link-button.ts";
export * from "./styles.ts";
export * from "./themed-element.ts";
export * from "./working.ts";
