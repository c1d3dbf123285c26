#include "core/working/mathml.h"

#include <algorithm>
#include <cstdlib>

#include "core/base/input_error.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace scaling {
namespace {

/// How tightly what is written holds together, loosest first.
enum Binding : std::uint8_t { kAnything, kSum, kProduct, kQuantity, kAtom };

/// What is written around an operation's operands.
struct Marks {
  std::string_view before, between, after;
};

/// How each construct is spelled, so that one walk writes both MathML and text.
struct Spelling {
  Marks group, add, subtract, times, fraction, power, max, min, negate, sqrt, log2, ceil, floor, less, equal, greater;
};

constexpr Spelling kMathml = {
    .group = {"<mrow><mo>(</mo>", "", "<mo>)</mo></mrow>"},
    .add = {"", "<mo>+</mo>", ""},
    .subtract = {"", "<mo>−</mo>", ""},
    .times = {"", "<mo>⋅</mo>", ""},
    .fraction = {"<mfrac><mrow>", "</mrow><mrow>", "</mrow></mfrac>"},
    .power = {"<msup><mrow>", "</mrow><mrow>", "</mrow></msup>"},
    .max = {"<mi>max</mi><mrow><mo>(</mo>", "<mo>,</mo>", "<mo>)</mo></mrow>"},
    .min = {"<mi>min</mi><mrow><mo>(</mo>", "<mo>,</mo>", "<mo>)</mo></mrow>"},
    .negate = {"<mo form='prefix'>−</mo>", "", ""},
    .sqrt = {"<msqrt>", "", "</msqrt>"},
    .log2 = {"<msub><mi>log</mi><mn>2</mn></msub><mrow><mo>(</mo>", "", "<mo>)</mo></mrow>"},
    .ceil = {"<mrow><mo>⌈</mo>", "", "<mo>⌉</mo></mrow>"},
    .floor = {"<mrow><mo>⌊</mo>", "", "<mo>⌋</mo></mrow>"},
    .less = {"", "<mo>&lt;</mo>", ""},
    .equal = {"", "<mo>=</mo>", ""},
    .greater = {"", "<mo>&gt;</mo>", ""},
};

constexpr Spelling kText = {
    .group = {"(", "", ")"},
    .add = {"", " + ", ""},
    .subtract = {"", " - ", ""},
    .times = {"", "*", ""},
    .fraction = {"", "/", ""},
    .power = {"", "^", ""},
    .max = {"max(", ", ", ")"},
    .min = {"min(", ", ", ")"},
    .negate = {"-", "", ""},
    .sqrt = {"sqrt(", "", ")"},
    .log2 = {"log2(", "", ")"},
    .ceil = {"ceil(", "", ")"},
    .floor = {"floor(", "", ")"},
    .less = {"", " < ", ""},
    .equal = {"", " == ", ""},
    .greater = {"", " > ", ""},
};

class Writer {
 public:
  Writer(std::string& out, const Recording& recording, Show show, const Spelling& spelling)
      : out_(out), recording_(recording), show_(show), spelling_(spelling) {}

  /// Writes the node, in brackets if it binds more loosely than `needed`.
  void write(NodeId id, Binding needed) {
    constexpr std::size_t kLongestMarkup = 4'000'000;
    if (++depth_ > limits::kEvaluationDepth || out_.size() > kLongestMarkup) {
      refuse(ErrorCode::kLimit, "A formula is past the limit of what can be shown: 400 levels, or 4 MB.");
    }
    const Node& node = visible(id);
    const bool grouped = binding(node) < needed;
    if (grouped) out_ += spelling_.group.before;
    write_node(node);
    if (grouped) out_ += spelling_.group.after;
    --depth_;
  }

 private:
  [[nodiscard]] bool as_text() const { return &spelling_ == &kText; }

  [[nodiscard]] bool by_name(const Node& node) const {
    return node.label != 0 &&
           (show_ == Show::kSymbols || (show_ == Show::kFormula && node.operation == Operation::kSymbol));
  }

  // Without its unit, "1 byte" is a factor of 1.
  [[nodiscard]] bool is_idle_factor(NodeId id) const {
    while (recording_.node(id).operation == Operation::kStep) id = recording_.node(id).left;
    return recording_.node(id).operation == Operation::kLiteral && recording_.node(id).result.value == 1;
  }

  [[nodiscard]] const Node& visible(NodeId id) const {
    while (show_ == Show::kFormula) {
      const Node& node = recording_.node(id);
      const bool product = node.operation == Operation::kMultiply;
      if (node.operation == Operation::kStep ||
          ((product || node.operation == Operation::kDivide) && is_idle_factor(node.right))) {
        id = node.left;
      } else if (product && is_idle_factor(node.left)) {
        id = node.right;
      } else {
        break;
      }
    }
    return recording_.node(id);
  }

  [[nodiscard]] Printed printed(const Node& node) const {
    const int digits = node.operation == Operation::kStep ? kUsualDigits : kFullDigits;
    if (show_ == Show::kFormula) return print(node.result.value, kCount, digits);
    return print(node.result.value, node.result.dimension, digits, node.unit);
  }

  [[nodiscard]] Binding binding(const Node& node) const {
    switch (node.operation) {
      case Operation::kCompare:
        return kAnything;
      case Operation::kAdd:
      case Operation::kSubtract:
      case Operation::kNegate:
        return kSum;
      case Operation::kMultiply:
        return kProduct;
      case Operation::kDivide:
        return as_text() ? kProduct : kQuantity;
      case Operation::kPower:
        return kQuantity;
      default:
        break;
    }
    if (!is_leaf(node.operation) || by_name(node)) return kAtom;
    if (node.result.value < 0) return kSum;
    const bool plain = node.result.dimension == kCount && node.result.value < 1e7 && node.result.value >= 1e-3;
    return as_text() || plain ? kAtom : kQuantity;
  }

  void write_leaf(const Node& node) {
    if (as_text()) {
      out_ += by_name(node) ? recording_.label(node).symbol : format_plain(node.result.value);
    } else if (by_name(node)) {
      append_symbol(out_, recording_.label(node).symbol);
    } else {
      append_quantity(out_, printed(node));
    }
  }

  void write_around(const Marks& marks, const Node& node, Binding left, Binding right = kAnything) {
    out_ += marks.before;
    write(node.left, left);
    out_ += marks.between;
    if (node.right != 0) write(node.right, right);
    out_ += marks.after;
  }

  /// `order` is what `compare` gave.
  [[nodiscard]] const Marks& relation(double order) const {
    if (order == 0) return spelling_.equal;
    return order < 0 ? spelling_.less : spelling_.greater;
  }

  void write_node(const Node& node) {
    switch (node.operation) {
      case Operation::kAdd:
        return write_around(spelling_.add, node, kSum, kSum);
      case Operation::kSubtract:
        return write_around(spelling_.subtract, node, kSum, kProduct);
      case Operation::kMultiply:
        return write_around(spelling_.times, node, kProduct, kProduct);
      case Operation::kDivide:
        return write_around(spelling_.fraction, node, as_text() ? kProduct : kAnything,
                            as_text() ? kQuantity : kAnything);
      case Operation::kPower:
        return write_around(spelling_.power, node, kAtom, as_text() ? kAtom : kAnything);
      case Operation::kMax:
        return write_around(spelling_.max, node, kAnything);
      case Operation::kMin:
        return write_around(spelling_.min, node, kAnything);
      case Operation::kNegate:
        return write_around(spelling_.negate, node, kProduct);
      case Operation::kSqrt:
        return write_around(spelling_.sqrt, node, kAnything);
      case Operation::kLog2:
        return write_around(spelling_.log2, node, kAnything);
      case Operation::kCeil:
        return write_around(spelling_.ceil, node, kAnything);
      case Operation::kFloor:
        return write_around(spelling_.floor, node, kAnything);
      case Operation::kCompare:
        return write_around(relation(node.result.value), node, kSum, kSum);
      default:
        return write_leaf(node);
    }
  }

  std::string& out_;
  const Recording& recording_;
  Show show_;
  const Spelling& spelling_;
  int depth_ = 0;
};

void append_element(std::string& mathml, std::string_view tag, std::string_view text) {
  mathml.append("<").append(tag).append(">");
  append_escaped(mathml, text);
  mathml.append("</").append(tag).append(">");
}

}  // namespace

void append_expression(std::string& mathml, const Recording& recording, NodeId id, Show show) {
  Writer(mathml, recording, show, kMathml).write(id, kAnything);
}

void append_symbol(std::string& mathml, std::string_view name) {
  const bool subscripted = name.size() > 2 && name[1] == '_';
  std::string words(subscripted ? name.substr(2) : name);
  std::ranges::replace(words, '_', ' ');
  if (!subscripted) return append_element(mathml, "mi", words);
  mathml += "<msub>";
  append_element(mathml, "mi", name.substr(0, 1));
  append_element(mathml, "mi", words);
  mathml += "</msub>";
}

void append_quantity(std::string& mathml, const Printed& printed) {
  append_element(mathml, "mn", printed.digits);
  if (printed.exponent != 0) {
    mathml += concat({"<mo>×</mo><msup><mn>10</mn><mn>", printed.exponent < 0 ? "−" : "",
                      std::to_string(std::abs(printed.exponent)), "</mn></msup>"});
  }
  if (!printed.unit.empty())
    append_element(mathml, "mtext", concat({printed.unit == "%" ? "" : "\u00a0", printed.unit}));
}

std::string symbol_mathml(std::string_view name) {
  std::string mathml = "<math>";
  append_symbol(mathml, name);
  return mathml.append(kMathClose);
}

std::string expression_mathml(const Recording& recording, NodeId id, Show show) {
  std::string mathml(kMathOpen);
  append_expression(mathml, recording, id, show);
  return mathml.append(kMathClose);
}

std::string formula_text(const Recording& recording, NodeId id) {
  std::string text;
  Writer(text, recording, Show::kFormula, kText).write(id, kAnything);
  return text;
}

}  // namespace scaling
