#pragma once

#include <cstdint>
#include <string_view>

#include "core/exercise/marking/landmarks.h"

// What a reader's name for a line says that it is. The words are in label_words.json.
namespace scaling::marking {

enum class Intent : std::uint8_t {
  kUnstated,
  kTheStep,        // `attn`, for a value that is one layer's share of P_attn
  kLikeTheStep,    // `attention`, a word of what the step means
  kSomethingElse,  // `attn_per_layer`, for the same value
};

/// Whether a line that has a misstep's wrong value was meant to be its step.
Intent intent_of(std::string_view label, const Misstep& misstep);

bool calls_itself_the_answer(std::string_view label, const Part& part);

}  // namespace scaling::marking
