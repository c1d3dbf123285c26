// Smaller stand-ins for functions of the C library, which cmake/wasm.cmake links in their place.
#include <emscripten/em_js.h>

#include <cmath>
#include <cstdlib>
#include <cstring>

// NOLINTBEGIN: the macros' code, and the names that the linker's --wrap asks for.
EM_JS_DEPS(decimals, "$UTF8ToString");
EM_JS(double, parse_decimal, (const char* text), { return parseFloat(UTF8ToString(text)); });

/// JavaScript reads decimals to the nearest double too, and spares a first answer 5 kB, most of it 128-bit arithmetic.
/// The one caller that asks for `end`, the JSON parser, passes a numeral and nothing else.
extern "C" double __wrap_strtod(const char* text, char** end) {
  if (end != nullptr) *end = const_cast<char*>(text) + std::strlen(text);
  const double value = parse_decimal(text);
  return std::isnan(value) ? 0 : value;
}

/// The library's has a table of 2 kB that does not compress, and `pow` is in the download already.
extern "C" double __wrap_exp2(double exponent) {
  // The compiler turns `pow` of a constant 2 into `exp2`.
  const volatile double two = 2;
  return std::pow(two, exponent);
}
// NOLINTEND
