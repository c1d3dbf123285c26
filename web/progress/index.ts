// A reader's saved work, as the widgets and the site use it. Through this one entry it is downloaded as one file.
export * from "./merge.ts";
export * from "./notes.ts";
export * from "./shape.ts";
export * from "./slot.ts";
export * from "./standing.ts";
export * from "./store.ts";
export * from "./work.ts";
