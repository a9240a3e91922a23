// As with nvcc, a launch is an ordinary call of a host-side stub, so overloads,
// template deduction, default arguments and function pointers need no special care:
//
//   __global__ void k(int* p) { BODY }
//     =>  void k(int* p) { if (begin_launch(...)) launch([=]() mutable { BODY }); }
//   k<<<grid, block>>>(p)
//     =>  (configure(grid, block), k(p))
#include "compiler/functions.hpp"
#include "compiler/passes.hpp"
#include "compiler/refusals.hpp"

namespace simt {
namespace {

// Editors spell `<<<` as `<< <` too, and nvcc accepts that.
bool is_triple(const Tokens& tokens, size_t i, std::string_view bracket) {
  return i + 3 < tokens.size() && tokens[i].is(bracket) && tokens[i + 1].is(bracket) &&
         tokens[i + 2].is(bracket);
}

bool continues_callee(const Token& token) {
  return token.is_any({">", "]"}) ||
         (token.is_name() && !token.is_any({"return", "else", "do"}));
}

// Walks back over `ns::kernel<T>`, `table[i]`, `(*pointer)` or `pick(n)`.
size_t callee_start(const Tokens& tokens, size_t i) {
  while (true) {
    const Token& last = tokens[i - 1];
    if (last.is_any({">", "]", ")"})) {
      i = partner(tokens, i - 1);
    } else if (last.is_name()) {
      i -= tokens[i - 2].is("template") ? 2 : 1;
      if (!tokens[i - 1].is_any({"::", ".", "->"})) return i;
      --i;
      if (!tokens[i].is("::") && tokens[i - 1].is(")")) continue;
    } else {
      throw SourceError(tokens[i], "expected a kernel before '<<<'");
    }
    if (!continues_callee(tokens[i - 1])) return i;
  }
}

size_t configuration_end(const Tokens& tokens, size_t open) {
  for (size_t i = open; i < tokens.size() && !tokens[i].is(";"); ++i) {
    if (tokens[i].is("(")) i = partner(tokens, i);
    if (is_triple(tokens, i, ">") && tokens[i + 3].is("(")) return i;
  }
  throw SourceError(tokens[open], "expected '>>>' and the kernel's arguments");
}

void rewrite_launch(Tokens& tokens, size_t open) {
  const size_t callee = callee_start(tokens, open);
  const size_t close = configuration_end(tokens, open);
  const std::string configuration = spelling(tokens, open + 3, close);
  tokens[partner(tokens, close + 3) + 1].space.insert(0, ")");
  tokens[callee].space += "(::simt::configure(" + configuration + "), ";
  blank(tokens, open, close + 3);
}

std::string launch_bounds(const Tokens& tokens, const Function& kernel) {
  for (size_t i = kernel.head; i < kernel.open; ++i) {
    if (tokens[i].is("__launch_bounds__")) {
      return ", " + spelling(tokens, i + 2, partner(tokens, i + 1));
    }
  }
  return "";
}

void rewrite_kernel(Tokens& tokens, const Function& kernel) {
  size_t name = kernel.name;
  if (tokens[name].is(">")) name = partner(tokens, name) - 1;
  for (size_t i = kernel.open; i < kernel.close; ++i) {
    if (tokens[i].is_any({"__func__", "__FUNCTION__"})) {
      tokens[i].text = '"' + tokens[name].text + '"';
    }
  }
  // The markers keep the inserted text out of the lines that clang's messages quote.
  Token &open = tokens[kernel.open], &close = tokens[kernel.close];
  open.text += open.line_marker() +
               "struct simt_kernel {}; "
               "if (::simt::begin_launch(::simt::kernel_record<simt_kernel>" +
               launch_bounds(tokens, kernel) + ")) ::simt::launch([=]() mutable {" +
               open.line_marker();
  close.text = "::simt::reach_kernel_end(); }); }";
}

}  // namespace

void rewrite_kernels(Tokens& tokens) {
  for (const Function& function : find_functions(tokens)) {
    if (function.is_kernel) rewrite_kernel(tokens, function);
  }
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (is_triple(tokens, i, "<") && !tokens[i - 1].is("operator")) {
      rewrite_launch(tokens, i);
    }
  }
  for (size_t i = 1; i < tokens.size(); ++i) {
    if (tokens[i].is("__launch_bounds__") && tokens[i + 1].is("(")) {
      blank(tokens, i, partner(tokens, i + 1) + 1);
    } else if (tokens[i].is_any({"__global__", "__device__", "__host__", "__noinline__",
                                 "__grid_constant__"})) {
      blank(tokens, i, i + 1);
    }
  }
}

}  // namespace simt
