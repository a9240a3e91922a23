/// @file
/// The passes that turn CUDA C++ into C++ that calls the executor's runtime.
#pragma once

#include "compiler/tokens.hpp"

namespace simt {

/// Joins the source as preprocessed with and without `__CUDA_ARCH__`, so that each
/// function has the body meant for the side on which it is called.
Tokens merge_sides(const Tokens& device, const Tokens& host);

/// Gives `__shared__`, `__device__`, `__constant__` and `__managed__` variables
/// storage whose name, size and memory space the runtime knows.
void rewrite_variables(Tokens& tokens);

/// Turns each kernel into a host function that hands its body to the runtime, and
/// `k<<<config>>>(args)` into a call of it. Removes CUDA's remaining keywords.
void rewrite_kernels(Tokens& tokens);

/// Redirects, in LLVM's textual IR, the calls that the runtime must see.
std::string redirect_calls(const std::string& ir);

}  // namespace simt
