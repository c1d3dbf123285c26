import { testAnswers } from "./cases.js";

testAnswers([["profiling.matmul-time", "tokens-per-shard", "512", { B: 2 }, "right"]]);
