#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <span>
#include <vector>

#include "core/working/recording.h"

// The arithmetic of one line of a reader's, kept so that it can be done again with a value put right.
namespace scaling::marking {

/// A number that the line starts from, or the result of an operation on those before it.
struct Piece {
  Operation operation = Operation::kLiteral;  // kSymbol for any name
  double value = 0;
  Dimension dimension;
  std::size_t left = 0;
  std::size_t right = 0;
  std::optional<std::size_t> line = {};  // the earlier line that it names, or whose figure it types again
};

inline bool is_choice(const Piece& piece) {
  return piece.operation == Operation::kMax || piece.operation == Operation::kMin;
}

/// The last piece is the result.
using Arithmetic = std::vector<Piece>;

/// The nodes that stand for the results of earlier lines.
using LinesByNode = std::map<NodeId, std::size_t>;

Arithmetic arithmetic_of(Recording& recording, const Term& result, const LinesByNode& lines);

/// A value to put in place of some pieces, which are listed in order.
struct Replacement {
  std::vector<std::size_t> pieces;
  double value = 0;
};

/// The value of each piece, when the earlier lines have these results.
std::vector<double> replay(const Arithmetic& arithmetic, std::span<const double> results,
                           const Replacement& replacement = {});

/// The earlier lines that it uses.
std::vector<std::size_t> lines_used(const Arithmetic& arithmetic);

/// The same, less those that only lose in a max or a min, unless the losing piece is one of those that are `sound`.
std::vector<std::size_t> lines_that_count(const Arithmetic& arithmetic, std::span<const std::size_t> sound);

/// Whether it only combines earlier lines, and brings in no number of its own.
bool only_combines(const Arithmetic& arithmetic);

/// Whether it multiplies or divides by a number that looks like a change of unit, as 3600 and 1e9 do.
bool has_change_of_unit(const Arithmetic& arithmetic);

}  // namespace scaling::marking
