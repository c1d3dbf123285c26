#pragma once

#include <string>
#include <string_view>

namespace scaling {

/// If `prose` ends in the word "a" or "an" and a space, makes that the one which goes before `next`.
void suit_article(std::string& prose, std::string_view next);

}  // namespace scaling
