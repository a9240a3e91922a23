/// @file
/// Places in the program's code, and their files and lines.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

// The linker defines these around the program's image and its writable data.
extern "C" char __executable_start[], __data_start[], _end[];

namespace simt {

using Address = std::uintptr_t;

inline Address address_of(const volatile void* pointer) {
  return reinterpret_cast<Address>(pointer);
}

/// A return address, as an offset into the executable.
using Site = std::uint32_t;

inline Site site_of(const void* return_address) {
  return address_of(return_address) - address_of(__executable_start);
}

/// Where the function that uses this was called from.
#define SIMT_CALLER ::simt::site_of(__builtin_return_address(0))

struct Location {
  std::string file;  ///< Empty for code without line information.
  int line = 0;

  bool is_readers() const;
  std::string text() const;
};

std::vector<Location> locate(const std::vector<Site>& sites);

/// `file:line` of one site.
std::string place(Site site);

/// `site`, or if that is in a library header, the reader's line that led there.
Location locate_for_reader(Site site);

}  // namespace simt
