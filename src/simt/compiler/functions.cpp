#include "compiler/functions.hpp"

namespace simt {
namespace {

Function describe(const Tokens& tokens, size_t head, size_t name, size_t open) {
  Function function{head, name, open, partner(tokens, open)};
  for (size_t i = head; i < open; ++i) {
    function.is_kernel |= tokens[i].is("__global__");
    function.on_device |= tokens[i].is_any({"__global__", "__device__"});
    function.on_host |= tokens[i].is("__host__");
  }
  function.on_host |= !function.on_device;
  return function;
}

}  // namespace

std::vector<Function> find_functions(const Tokens& tokens) {
  std::vector<Function> functions;
  size_t head = 1;
  size_t name = 0;  // Stays 0 until the declaration shows a parameter list.
  bool in_initializers = false;
  for (size_t i = 1; i < tokens.size(); ++i) {
    const Token &token = tokens[i], &previous = tokens[i - 1];
    if (token.is("(")) {
      if (name == 0 && !takes_parentheses(previous)) name = i - 1;
      i = partner(tokens, i);
    } else if (token.is(":") && name != 0) {
      in_initializers = true;
    } else if (token.is("{") && in_initializers && previous.is_name()) {
      i = partner(tokens, i);
    } else if (token.is_any({"{", "}", ";"})) {
      if (token.is("{") && name != 0) {
        functions.push_back(describe(tokens, head, name, i));
        i = functions.back().close;
      }
      head = i + 1;
      name = 0;
      in_initializers = false;
    }
  }
  return functions;
}

}  // namespace simt
