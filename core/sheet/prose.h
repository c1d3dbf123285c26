#pragma once

#include <string>

#include "core/sheet/sheet.h"

// A file's wording. `{expression}` is replaced by its value, `code` in backticks and $math$ are set as such,
// and `{{`, `}}` and `$$` stand for the signs themselves. Everything else is text, whatever it looks like.
namespace scaling {

std::string plain_prose(const Wording& wording, Sheet& sheet);
std::string plain_prose(const Paragraphs& paragraphs, Sheet& sheet);

/// With no paragraph around it.
std::string inline_html(const Wording& wording, Sheet& sheet);

/// Paragraphs that begin "- " make a list.
std::string block_html(const Paragraphs& paragraphs, Sheet& sheet);

}  // namespace scaling
