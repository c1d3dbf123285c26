import { defineOnce } from "../ui/index.ts";
import { ScalingCalculator } from "./element.ts";

defineOnce("scaling-calculator", ScalingCalculator);
