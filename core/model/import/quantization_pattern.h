#pragma once

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// An entry in a quantization_config's list of modules. Quantisers write three kinds:
//
//   mlp.gate              a name: a run of whole parts of a module's name, so not mlp.gate_proj
//   layers.1.self_attn*   the same with wildcards, * and ?
//   re:.*\.(up|down)_proj Python's re.match, also without "re:" where the entry can be nothing else. Of its syntax:
//                         . [a-z] [^a] \d \w \. ^ $ | (a) (?:a) (a)? and ? * + after one character
//
// In each, <0-2,5> is any of those numbers, as wasm/quantization-section.ts folds them.
// std::regex is too large to link, and its time has no bound.
namespace scaling {

struct NumberRange {
  int first = 0;
  int last = 0;
};

/// The ranges that `text` starts with, written as 7 or as <0-2,5>. Empty if it starts with neither.
std::vector<NumberRange> leading_numbers(std::string_view text);

class ModulePattern {
 public:
  static constexpr std::size_t kLongestName = 127;

  /// None for syntax that is not listed above.
  static std::optional<ModulePattern> read(std::string_view text);

  [[nodiscard]] bool matches(std::string_view name) const;

 private:
  /// Places in a name, up to which the steps so far can have matched. Also a set of ASCII characters.
  using Places = std::bitset<kLongestName + 1>;
  enum class Kind : std::uint8_t { kText, kCharacter, kNumber, kEnd, kOpen, kOr, kClose };

  struct Step {
    Kind kind = Kind::kText;
    std::string text = {};
    Places characters = {};
    std::vector<NumberRange> numbers = {};
    bool optional = false;
    bool repeats = false;
  };

  // Each of these takes one token off the front of `rest`, and says whether it was understood.
  bool take_wildcard_token(std::string_view& rest);
  bool take_regex_token(std::string_view& rest);
  bool take_numbers(std::string_view& rest);
  bool take_class(std::string_view& rest);
  bool add_escape(char letter);
  bool add_quantifier(char mark);
  void add_letter(char letter);

  static Places after(const Step& step, const Places& from, std::string_view name);
  [[nodiscard]] Places ends(const Places& starts, std::string_view name) const;

  std::vector<Step> steps_;
  bool regex_ = false;
  bool branches_ = false;
  int open_groups_ = 0;
};

}  // namespace scaling
