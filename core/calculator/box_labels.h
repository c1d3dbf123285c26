#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace scaling::calculator {

/// The cost model's messages name inputs as the API does, such as seq_len. This words them for a reader of a form.
class BoxLabels {
 public:
  /// `name` is that of an input or of one of its options.
  void add(std::string_view name, std::string_view label);

  /// `message` with labels in place of names. What it quotes is the reader's own text, and is left alone.
  [[nodiscard]] std::string worded(std::string_view message) const;

 private:
  struct Label {
    std::string name;
    std::string text;
  };

  [[nodiscard]] std::string label_for(std::string_view word, bool starts_sentence) const;

  std::vector<Label> labels_;
};

}  // namespace scaling::calculator
