/// @file
/// Preprocessed source as a list of tokens that the rewriting passes edit in place.
#pragma once

#include <initializer_list>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace simt {

struct Token {
  /// Everything since the previous token: blanks, directives, whole system headers.
  /// Passes only add to it, so every line keeps its number.
  std::string space;
  std::string text;
  std::string file;
  int line = 0;

  bool is(std::string_view word) const { return text == word; }
  bool is_any(std::initializer_list<std::string_view> words) const;
  bool is_name() const;
  /// A directive that makes the text after it count as this token's line.
  std::string line_marker() const;
};

/// Begins and ends with an empty token, so that every real one has two neighbours.
using Tokens = std::vector<Token>;

struct Unit {
  Tokens tokens;  ///< Of the reader's files only.
  std::set<std::string> own_files;
  /// Those that the reader's files include: each one's path, at the including line.
  Tokens system_headers;
};

Unit tokenize(std::string_view preprocessed);
std::string to_source(const Tokens& tokens);

/// The bracket that matches the one at `index`, in either direction. Works for angle
/// brackets too. Throws a `SourceError` if there is none.
size_t partner(const Tokens& tokens, size_t index);

/// Whether the parentheses after this token belong to an attribute or a type.
bool takes_parentheses(const Token& token);

/// The text of [first, last) on one line.
std::string spelling(const Tokens& tokens, size_t first, size_t last);

/// Blanks out the text of [first, last).
void blank(Tokens& tokens, size_t first, size_t last);

}  // namespace simt
