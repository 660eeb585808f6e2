#include "io/json/document.hpp"

#include <rapidjson/reader.h>

#include <algorithm>
#include <utility>

#include "base/suggest.hpp"
#include "base/utf8.hpp"
#include "flinch/limits.hpp"
#include "io/encoding.hpp"
#include "io/json/json_mistake.hpp"

namespace flinch::io {
namespace {

/// Two levels for each state, then a value in the innermost one. This also bounds the parser's recursion.
constexpr std::size_t deepest = 3 * limits::nesting + 10;

/// RapidJSON works on a private copy of the stream types that it knows, which hides the position from a
/// handler.
struct Stream : rapidjson::InsituStringStream {
  using rapidjson::InsituStringStream::InsituStringStream;
};

/// Numbers stay text because RapidJSON 1.1 rounds some wrongly. Parsing in place and by
/// recursion keeps it off its own stack, which does arithmetic on a null pointer.
constexpr unsigned parse_flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                                 rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;

constexpr std::uint32_t size_mask = (1U << 28U) - 1;
static_assert(2 * limits::file_bytes <= size_mask, "UTF-16 can grow by half as UTF-8");

/// A fresh copy for RapidJSON to parse in place.
char* copy_into(std::string& buffer, const Source& source) {
  buffer = source.text();
  if (buffer.starts_with(utf8::byte_order_mark))
    std::fill_n(buffer.begin(), utf8::byte_order_mark.size(), ' ');
  return buffer.data();
}

/// Counts a text's values and tokens, so that too many are refused before any takes memory.
struct Census : rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Census> {
  // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
  bool Default() {
    ++values;
    return token();
  }
  bool Key(const char* /*text*/, unsigned /*size*/, bool /*copy*/) { return token(); }
  bool StartObject() { return Default() && ++depth <= deepest; }
  bool StartArray() { return StartObject(); }
  bool EndObject(unsigned /*members*/) {
    --depth;
    return token();
  }
  bool EndArray(unsigned items) { return EndObject(items); }
  // NOLINTEND(readability-identifier-naming)

  bool token() { return ++tokens <= most_tokens; }

  std::size_t most_tokens = 0;
  std::size_t tokens = 0;
  std::size_t values = 0;
  std::size_t depth = 0;
};

/// Turns RapidJSON's events into nodes. Each event comes just after its last byte.
class Outline : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Outline> {
 public:
  Outline(const char* text, Stream& stream, std::vector<Node>& nodes, Report& report,
          Document::Duplicates duplicates)
      : text_(text), stream_(&stream), nodes_(&nodes), report_(&report), duplicates_(duplicates) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
  bool Null() { return literal(Node::Kind::null, 4); }
  bool Bool(bool value) { return literal(Node::Kind::boolean, value ? 4 : 5); }
  bool RawNumber(const char* /*text*/, unsigned size, bool /*copy*/) {
    return literal(Node::Kind::number, size);
  }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    add(Node::Kind::string, opening_quote({text, size})).size = size & size_mask;
    return true;
  }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    next_.key_from = opening_quote({text, size});
    next_.key_size = size;
    return true;
  }
  bool StartObject() { return open(Node::Kind::object); }
  bool StartArray() { return open(Node::Kind::array); }
  bool EndObject(unsigned /*members*/) {
    if (duplicates_ == Document::Duplicates::refused) mark_duplicates();
    return close();
  }
  bool EndArray(unsigned /*items*/) { return close(); }
  // NOLINTEND(readability-identifier-naming)

  [[nodiscard]] Progress progress() const {
    return {last_end_, open_.empty() ? Place::none : (*nodes_)[open_.back()].place()};
  }

 private:
  [[nodiscard]] std::uint32_t here() const { return static_cast<std::uint32_t>(stream_->src_ - text_); }

  std::uint32_t opening_quote(std::string_view string) {
    const auto from = static_cast<std::uint32_t>(string.data() - text_ - 1);
    last_end_ = here();
    const bool has_escapes = here() - from != string.size() + 2;
    if (has_escapes && utf8::find_malformed(string) != std::string_view::npos) {
      report_->error(static_cast<Place>(from), "a \\u escape in this string is half of a surrogate pair");
    }
    return from;
  }

  Node& add(Node::Kind kind, std::uint32_t from) {
    Node node = std::exchange(next_, {});
    node.buffer = text_;
    if (node.key_from == 0) node.key_from = from;
    node.kind = kind;
    node.from = from;
    node.to = last_end_ = here();
    if (!open_.empty()) node.up = static_cast<std::uint32_t>(nodes_->size() - open_.back());
    return nodes_->emplace_back(node);
  }

  bool literal(Node::Kind kind, std::uint32_t size) {
    add(kind, here() - size).size = size & size_mask;
    return true;
  }

  bool open(Node::Kind kind) {
    add(kind, here() - 1);
    open_.push_back(nodes_->size() - 1);
    return open_.size() <= deepest;
  }

  bool close() {
    Node& node = (*nodes_)[open_.back()];
    // After a trailing comma, the event comes before the bracket is taken.
    const char last = text_[here() - 1];
    node.to = last_end_ = last == ']' || last == '}' ? here() : here() + 1;
    node.size = (nodes_->size() - open_.back()) & size_mask;
    open_.pop_back();
    return true;
  }

  void mark_duplicates() {
    members_.clear();
    for (std::size_t at = open_.back() + 1; at < nodes_->size(); at += (*nodes_)[at].extent()) {
      members_.push_back(&(*nodes_)[at]);
    }
    std::sort(members_.begin(), members_.end(), [](const Node* a, const Node* b) {
      const int order = a->key().compare(b->key());
      return order != 0 ? order < 0 : a < b;
    });
    for (std::size_t index = 1; index < members_.size(); ++index) {
      Node& member = *members_[index];
      member.duplicate = member.key() == members_[index - 1]->key();
      if (member.duplicate) report_->error(member.key_place(), "duplicate key " + detail::cite(member.key()));
    }
  }

  const char* text_;
  Stream* stream_;
  std::vector<Node>* nodes_;
  Report* report_;
  Document::Duplicates duplicates_;
  /// Holds the key of the value to come.
  Node next_{};
  std::uint32_t last_end_ = 0;
  std::vector<std::size_t> open_;
  std::vector<Node*> members_;
};

Expected expectation(rapidjson::ParseErrorCode code) {
  switch (code) {
    case rapidjson::kParseErrorDocumentRootNotSingular: return Expected::end;
    case rapidjson::kParseErrorObjectMissName: return Expected::key;
    case rapidjson::kParseErrorObjectMissColon: return Expected::colon;
    case rapidjson::kParseErrorObjectMissCommaOrCurlyBracket:
    case rapidjson::kParseErrorArrayMissCommaOrSquareBracket: return Expected::comma;
    case rapidjson::kParseErrorStringUnicodeEscapeInvalidHex:
    case rapidjson::kParseErrorStringUnicodeSurrogateInvalid:
    case rapidjson::kParseErrorStringEscapeInvalid:
    case rapidjson::kParseErrorStringMissQuotationMark:
    case rapidjson::kParseErrorStringInvalidEncoding: return Expected::valid_string;
    case rapidjson::kParseErrorNumberTooBig: return Expected::smaller_number;
    case rapidjson::kParseErrorTermination: return Expected::less_nesting;
    default: return Expected::value;
  }
}

}  // namespace

std::size_t Node::count_children() const {
  std::size_t count = 0;
  for (Iterator child = begin(); child != end(); ++child) ++count;
  return count;
}

Document::Document(const Source& source, Report& report, Duplicates duplicates) {
  Census census;
  census.most_tokens = limits::free_tokens + source.text().size() / limits::bytes_per_token;
  Stream stream(copy_into(buffer_, source));
  const std::size_t counted = rapidjson::Reader().Parse<parse_flags>(stream, census).Offset();
  if (census.tokens > census.most_tokens) {
    report.error(static_cast<Place>(counted),
                 "a file of this size has at most " + std::to_string(census.most_tokens) +
                     " keys, values and brackets; keep bulk data in a string or in a file of its own");
    return;
  }

  nodes_.reserve(census.values);
  stream = Stream(copy_into(buffer_, source));
  Outline outline(buffer_.data(), stream, nodes_, report, duplicates);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<parse_flags>(stream, outline);
  if (!result.IsError()) return;
  report_mistake(source.text(), expectation(result.Code()), result.Offset(), outline.progress(), report);
  nodes_.clear();
}

const Node* Document::at(Place place) const {
  const auto found = std::partition_point(nodes_.begin(), nodes_.end(),
                                          [place](const Node& node) { return node.place() < place; });
  return found != nodes_.end() && found->place() == place ? &*found : nullptr;
}

}  // namespace flinch::io
