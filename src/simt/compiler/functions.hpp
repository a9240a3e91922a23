/// @file
/// Finds function definitions and says where each one runs.
#pragma once

#include "compiler/tokens.hpp"

namespace simt {

struct Function {
  size_t head;         ///< The first token of the definition.
  size_t name;         ///< The token before the parameter list.
  size_t open, close;  ///< The braces of the body.
  bool is_kernel = false;
  bool on_device = false;
  bool on_host = false;
};

/// The definitions at namespace and class scope, in order.
std::vector<Function> find_functions(const Tokens& tokens);

}  // namespace simt
