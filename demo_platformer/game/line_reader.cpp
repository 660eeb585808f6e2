#include "game/line_reader.hpp"

#include <algorithm>
#include <charconv>

namespace demo {
namespace {

constexpr std::string_view blanks = " \t";

std::string_view trim_front(std::string_view text) {
  return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

bool same_word(std::string_view a, std::string_view b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [&](char x, char y) { return lower(x) == lower(y); });
}

}  // namespace

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 40;
  constexpr std::string_view digits = "0123456789ABCDEF";
  std::string quoted = "'";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool continues_utf8 = (byte & 0xC0U) == 0x80U;
    if (quoted.size() > longest && !continues_utf8) return quoted + "...'";
    quoted += byte >= ' ' ? std::string{c} : std::string{'\\', 'x', digits[byte / 16U], digits[byte % 16U]};
  }
  return quoted + "'";
}

LineReader::LineReader(const flinch::Source& source)
    : source_(&source), unread_(source.text()), line_(unread_.substr(0, 0)), last_(line_) {}

void LineReader::header(std::string_view format, int version) {
  if (!next_line() || !same_word(word("a header"), format)) {
    fail("expected " + quote(std::string(format) + " " + std::to_string(version)) +
         " on the first line, not " + quote(last_));
  }
  if (const int found = integer("a format version", 1, 1'000'000); found > version) {
    fail("this file has format version " + std::to_string(found) + ", but this program reads up to version " +
         std::to_string(version));
  }
}

bool LineReader::next_raw_line() {
  if (has_word()) fail("unexpected " + quote(peek()) + " at the end of the line", peek());
  if (failed() || unread_.empty()) return false;
  const std::size_t end = std::min(unread_.find_first_of("\r\n"), unread_.size());
  line_ = unread_.substr(0, end);
  line_ = line_.substr(0, line_.find_last_not_of(blanks) + 1);
  unread_.remove_prefix(end);
  if (!unread_.empty()) unread_.remove_prefix(unread_.starts_with("\r\n") ? 2 : 1);
  return true;
}

bool LineReader::next_line() {
  while (next_raw_line()) {
    if (has_word()) return true;
  }
  return false;
}

bool LineReader::has_word() const { return !failed() && !peek().empty() && peek().front() != '#'; }

std::string_view LineReader::peek() const {
  const std::string_view text = trim_front(line_);
  return text.substr(0, text.find_first_of(blanks));
}

bool LineReader::accept(std::string_view keyword) {
  return same_word(peek(), keyword) && !word(keyword).empty();
}

std::string_view LineReader::word(std::string_view what) {
  if (!has_word()) {
    fail("expected " + std::string(what), peek());
    return {};
  }
  last_ = peek();
  line_ = trim_front(line_).substr(last_.size());
  return last_;
}

int LineReader::integer(std::string_view what, int min, int max) {
  const std::string_view text = word(what);
  int value = min;
  const char* const end = text.data() + text.size();
  const std::from_chars_result parsed = std::from_chars(text.data(), end, value);
  if (parsed.ec == std::errc{} && parsed.ptr == end && value >= min && value <= max) return value;
  fail("expected " + std::string(what) + " from " + std::to_string(min) + " to " + std::to_string(max) +
       ", not " + quote(text));
  return min;
}

std::size_t LineReader::choice(std::string_view what, std::span<const std::string_view> options) {
  const std::string_view text = word(what);
  std::string known;
  for (std::size_t i = 0; i < options.size(); ++i) {
    if (same_word(text, options[i])) return i;
    known.append(i == 0 ? "" : ", ").append(options[i]);
  }
  fail("expected " + std::string(what) + " (" + known + "), not " + quote(text));
  return 0;
}

std::string LineReader::one_of(std::string_view what, const std::vector<std::string>& names) {
  const std::vector<std::string_view> options(names.begin(), names.end());
  const std::size_t index = choice(what, options);
  return failed() ? std::string() : names[index];
}

std::string_view LineReader::rest(std::string_view what) {
  line_ = trim_front(line_);
  if (line_.empty()) fail("expected " + std::string(what), line_);
  return raw();
}

std::string_view LineReader::raw() {
  last_ = line_;
  line_.remove_prefix(line_.size());
  return last_;
}

void LineReader::fail(std::string message, std::string_view where) {
  if (failed()) return;
  if (where.find("\xC2\xA0") != std::string_view::npos)
    message += "; it has a no-break space, where a plain one is needed";
  error_ = source_->diagnose(flinch::Severity::error, std::move(message), place_of(where));
}

flinch::Diagnostic LineReader::warning(std::string message) const {
  return source_->diagnose(flinch::Severity::warning, std::move(message), place_of(last_));
}

flinch::Place LineReader::place_of(std::string_view part) const {
  return static_cast<flinch::Place>(part.data() - source_->text().data());
}

}  // namespace demo
