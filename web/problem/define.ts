import { defineOnce } from "../ui/index.ts";
import { ScalingProblem } from "./element.ts";

defineOnce("scaling-problem", ScalingProblem);
