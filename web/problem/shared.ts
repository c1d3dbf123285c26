// What the views that load on first use need of the others. Through this one entry it is downloaded as one file.
export * from "./answer-inputs.ts";
export * from "./givens-view.ts";
export * from "./part-view.ts";
export * from "./session.ts";
