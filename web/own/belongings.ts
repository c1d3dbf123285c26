// The part of an export that holds a reader's chips, models and set-up.
import { anyObject, listOf, optional, type Shape } from "../progress/shape.ts";
import { type Definition, definitionShape } from "./shelf.ts";

/** Each is left out when there is nothing in it. */
export interface Belongings {
  chips?: Definition[];
  models?: Definition[];
  /** Its fields are checked on import, which spares whatever reads an archive the code of passages. */
  setup?: object;
}

export const belongingsShapes: { [Key in keyof Required<Belongings>]: Shape<Belongings[Key]> } = {
  chips: optional(listOf(definitionShape)),
  models: optional(listOf(definitionShape)),
  setup: optional(anyObject),
};

/** What came of importing them. */
export interface Outcome {
  sentences: string[];
  /** What storage would not take, in words. */
  unsaved: string[];
}
