#include "compiler/tokens.hpp"

#include <algorithm>
#include <cctype>
#include <iomanip>
#include <sstream>
#include <utility>

#include "compiler/refusals.hpp"

namespace simt {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }

bool is_name_part(char c) {
  const auto byte = static_cast<unsigned char>(c);
  return std::isalnum(byte) != 0 || c == '_' || c == '$' || byte >= 0x80;
}

size_t quoted_length(std::string_view text) {
  size_t end = 1;
  while (end < text.size() && text[end] != text[0] && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return std::min(end + 1, text.size());
}

size_t raw_string_length(std::string_view text) {
  const auto closing = ")" + std::string(text.substr(1, text.find('(') - 1)) + '"';
  const size_t end = text.find(closing);
  return end == std::string_view::npos ? text.size() : end + closing.size();
}

size_t token_length(std::string_view text) {
  if (text[0] == '"' || text[0] == '\'') return quoted_length(text);
  if (text.starts_with("::") || text.starts_with("->")) return 2;
  const bool is_number = is_digit(text[0]);
  size_t end = 0;
  while (end < text.size() &&
         (is_name_part(text[end]) || (is_number && text[end] == '\''))) {
    ++end;
  }
  if (end > 0 && text.substr(end - 1).starts_with("R\"")) {
    return end + raw_string_length(text.substr(end));
  }
  return std::max<size_t>(end, 1);
}

// Line markers spell bytes outside ASCII in octal.
std::string unescape(std::string_view text) {
  std::string plain;
  for (size_t i = 0; i < text.size(); ++i) {
    const bool is_escape = text[i] == '\\';
    if (is_escape && is_digit(text[++i])) {
      plain += static_cast<char>(std::stoi(std::string(text.substr(i, 3)), nullptr, 8));
      i += 2;
    } else {
      plain += text[i];
    }
  }
  return plain;
}

std::string marker_text(int line, const std::string& file) {
  return (std::ostringstream() << "# " << line << ' ' << std::quoted(file)).str();
}

class Lexer {
 public:
  explicit Lexer(std::string_view text) : rest_(text) { unit_.tokens.emplace_back(); }

  Unit run() && {
    bool at_line_start = true;
    while (!rest_.empty()) {
      if (at_line_start && (rest_[0] == '#' || in_system_header_)) {
        const auto line =
            rest_.substr(0, std::min(rest_.find('\n'), rest_.size() - 1) + 1);
        take(line.size());
        const bool is_marker =
            line.size() > 2 && line.starts_with("# ") && is_digit(line[2]);
        next_.space += is_marker ? follow(line) : std::string(line);
        continue;
      }
      at_line_start = rest_[0] == '\n';
      if (std::isspace(static_cast<unsigned char>(rest_[0])) != 0) {
        next_.space += take(1);
      } else {
        unit_.tokens.push_back(next_);
        unit_.tokens.back().text = take(token_length(rest_));
        next_.space.clear();
      }
    }
    unit_.tokens.push_back(next_);
    return std::move(unit_);
  }

 private:
  std::string_view take(size_t count) {
    const auto taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    next_.line += static_cast<int>(std::ranges::count(taken, '\n'));
    return taken;
  }

  // A marker reads `# LINE "FILE" FLAGS`; flag 3 means a system header.
  // Returns it without octal escapes, which clang writes but may refuse to read.
  std::string follow(std::string_view marker) {
    const size_t open = marker.find('"'), close = marker.rfind('"');
    const std::string file = unescape(marker.substr(open + 1, close - open - 1));
    const bool is_system = marker.find('3', close) != std::string_view::npos;
    if (is_system && !in_system_header_) {
      unit_.system_headers.push_back({"", file, next_.file, next_.line - 1});
    }
    if (!is_system && !file.starts_with('<')) unit_.own_files.insert(file);
    in_system_header_ = is_system;
    next_.file = file;
    next_.line = std::stoi(std::string(marker.substr(2)));
    return marker_text(next_.line, file).append(marker.substr(close + 1));
  }

  std::string_view rest_;
  Token next_;
  bool in_system_header_ = false;
  Unit unit_;
};

}  // namespace

bool Token::is_any(std::initializer_list<std::string_view> words) const {
  return std::ranges::find(words, text) != words.end();
}

bool Token::is_name() const {
  return !text.empty() && !is_digit(text[0]) && std::ranges::all_of(text, is_name_part);
}

std::string Token::line_marker() const { return "\n" + marker_text(line, file) + "\n"; }

Unit tokenize(std::string_view preprocessed) { return Lexer(preprocessed).run(); }

std::string to_source(const Tokens& tokens) {
  std::string source;
  for (const Token& token : tokens) source.append(token.space).append(token.text);
  return source;
}

size_t partner(const Tokens& tokens, size_t index) {
  constexpr std::string_view kPairs = "()[]{}<>";
  const size_t which = kPairs.find(tokens[index].text);
  const auto same = kPairs.substr(which, 1), other = kPairs.substr(which ^ 1, 1);
  const bool forwards = which % 2 == 0, is_angle = same == "<" || same == ">";
  int depth = 0;
  for (size_t i = index; i > 0 && i < tokens.size(); forwards ? ++i : --i) {
    if (is_angle && tokens[i].is(forwards ? "(" : ")")) i = partner(tokens, i);
    if (tokens[i].is(same)) ++depth;
    if (tokens[i].is(other) && --depth == 0) return i;
  }
  throw SourceError(tokens[index], "this '" + std::string(same) + "' has no partner");
}

bool takes_parentheses(const Token& token) {
  return token.is_any({"__attribute__", "alignas", "decltype", "__launch_bounds__"});
}

std::string spelling(const Tokens& tokens, size_t first, size_t last) {
  std::string text;
  for (size_t i = first; i < last; ++i) {
    text.append(tokens[i].space.empty() ? "" : " ").append(tokens[i].text);
  }
  return text;
}

void blank(Tokens& tokens, size_t first, size_t last) {
  for (size_t i = first; i < last; ++i) {
    // Blanks of the same width keep the columns in clang's messages.
    tokens[i].text.assign(tokens[i].text.size(), ' ');
  }
}

}  // namespace simt
