#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <string_view>

#include "core/base/input_error.h"

// Each target defines `fuzz`. Bad input may throw an InputError; any other exception, and any sanitizer report, fails.
namespace scaling {

void fuzz(std::string_view text);

inline void expect(bool holds, const char* promise) {
  if (holds) return;
  static_cast<void>(std::fprintf(stderr, "Broken promise: %s\n", promise));
  std::abort();
}

/// Runs `work`, and says whether it finished. A refusal must have a message, and mark nothing outside `marked`.
template <class Work>
bool accepts(const Work& work, std::optional<std::string_view> marked = std::nullopt) {
  try {
    work();
    return true;
  } catch (const InputError& error) {
    expect(error.message.size() > 10, "a refusal names its cause");
    expect(!marked || !error.span || (error.span->start <= error.span->end && error.span->end <= marked->size()),
           "a span lies within the text");
    return false;
  }
}

}  // namespace scaling

// NOLINTNEXTLINE(misc-definitions-in-headers,readability-identifier-naming): libFuzzer's entry point, once a program.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  scaling::fuzz({reinterpret_cast<const char*>(data), size});
  return 0;
}
