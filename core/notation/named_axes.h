#pragma once

#include <string>
#include <string_view>
#include <vector>

// People name mesh axes as their code does: A[I_data, J_{fsdp, model}]. The rest of the notation knows only X, Y and Z.
namespace scaling {

struct NamedAxis {
  std::string name;  // as it was written
  char letter = 'X';
};

struct LetteredText {
  std::string text;              // with a letter in place of each name, and spaces to keep its length
  std::vector<NamedAxis> names;  // if there are none, the text is as it was written
};

/// Gives each named axis, in order of appearance, the first of X, Y and Z that the text does not use. A subscript is a
/// name, such as data, TP or W, unless it is made of those three, or of capitals with one of those among them.
/// Refuses a fourth axis.
LetteredText letter_axes(std::string_view written);

/// "data is X and model is Y".
std::string to_text(const std::vector<NamedAxis>& names);

}  // namespace scaling
