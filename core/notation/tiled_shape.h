#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "core/working/term.h"

// An HLO shape such as bf16[32,32,4096]{2,1,0:T(8,128)(2,1)S(1)} (Part 9, "How to read an XLA op"). The grammar:
//
//   shape  = type "[" sizes "]" [ "{" order [ ":" { tiles | ("E" | "L" | "S") "(" number ")" } ] "}" ]
//   tiles  = "T" "(" sizes ")" { "(" sizes ")" }
//
// A size is a whole number or a name. In a tile, `*` merges a dimension into the next. S is a memory space,
// and changes no size. The rest of what XLA prints in a layout is refused by name.
namespace scaling {

template <class Size>
struct BasicTiledShape {
  std::string type;
  std::vector<Size> sizes;               // in memory order, most major first
  std::vector<std::vector<Size>> tiles;  // outermost first
  double element_bits = 0;  // from E(n): what each element takes in memory, which may be more or less than its type
  double alignment = 1;     // from L(n): the elements, once tiled, are padded to a multiple of this
};

/// Here a `*` is a size of 0.
using TiledShape = BasicTiledShape<Term>;

/// Refuses text outside the grammar. Sizes stay as written, for the caller to look up.
BasicTiledShape<std::string> parse_tiled_shape(std::string_view text);

Term logical_elements(const TiledShape& shape);
Term padded_elements(const TiledShape& shape);

}  // namespace scaling
