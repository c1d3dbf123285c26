// The native side of `npm run bench`. It reads the calls that native.js wrote into the working folder.
#include <benchmark/benchmark.h>

#include <fstream>
#include <string>
#include <vector>

#include "core/exercise/grade.h"
#include "core/exercise/library.h"
#include "core/exercise/solution.h"
#include "core/reader/reading.h"
#include "core/search/training/plan.h"
#include "tests/support/problem_file.h"

namespace scaling {
namespace {

std::vector<Json> calls_in(const std::string& name) {
  std::vector<Json> calls;
  std::ifstream file(name + ".jsonl");
  for (std::string line; std::getline(file, line);) calls.push_back(Json::parse(line));
  return calls;
}

const Library& library() {
  static const Library kLibrary = [] {
    Library problems;
    for (const Json& call : calls_in("solve")) problems.add(problem_file(call.at("id").text()));
    return problems;
  }();
  return kLibrary;
}

Instance instance_for(const Json& call) { return {library().at(call.at("id").text()), call.at("givens")}; }

/// One iteration for each call, as in Node.
template <class Work>
void time_calls(const char* name, const Work& work) {
  const std::vector<Json> calls = calls_in(name);
  const auto run = [calls, work](benchmark::State& state) {
    std::size_t next = 0;
    while (state.KeepRunning()) benchmark::DoNotOptimize(work(calls[next++]));
  };
  benchmark::RegisterBenchmark(name, run)
      ->Iterations(static_cast<benchmark::IterationCount>(calls.size()))
      ->Unit(benchmark::kMicrosecond);
}

void register_benchmarks() {
  library();
  time_calls("evaluate", [](const Json& text) {
    Scope nothing;
    return evaluate(read_expression(text.text(), nothing), nothing).number().value;
  });
  time_calls("check", [](const Json& call) {
    const Instance instance = instance_for(call);
    return grade(instance, instance.problem().part(call.at("part").text()), call.at("text").text(), {}).verdict;
  });
  time_calls("solve", [](const Json& call) { return solve(instance_for(call)).dump().size(); });
  time_calls("planTraining", [](const Json& request) {
    TrainingSearch search(request);
    search.finish();
    return search.result().dump().size();
  });
}

}  // namespace
}  // namespace scaling

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  scaling::register_benchmarks();
  benchmark::RunSpecifiedBenchmarks();
}
