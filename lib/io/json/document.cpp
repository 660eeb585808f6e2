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

/// Turns RapidJSON's events into nodes. Each event comes just after its last byte.
class Outline : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Outline> {
 public:
  Outline(const char* text, Stream& stream, std::vector<Node>& nodes, Report& report)
      : text_(text), stream_(&stream), nodes_(&nodes), report_(&report) {}

  // NOLINTBEGIN(readability-identifier-naming): RapidJSON names these.
  bool Null() { return literal(Node::Kind::null, 4); }
  bool Bool(bool value) { return literal(Node::Kind::boolean, value ? 4 : 5); }
  bool RawNumber(const char* /*text*/, unsigned size, bool /*copy*/) {
    return literal(Node::Kind::number, size);
  }
  bool String(const char* text, unsigned size, bool /*copy*/) {
    add(Node::Kind::string, opening_quote({text, size})).text = {text, size};
    return true;
  }
  bool Key(const char* text, unsigned size, bool /*copy*/) {
    next_ = {.key = {text, size}, .key_from = opening_quote({text, size}), .key_to = here()};
    return true;
  }
  bool StartObject() { return open(Node::Kind::object); }
  bool StartArray() { return open(Node::Kind::array); }
  bool EndObject(unsigned /*members*/) {
    mark_duplicates();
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
    if (has_escapes && find_malformed(string) != std::string_view::npos) {
      report_->error(static_cast<Place>(from), "a \\u escape in this string is half of a surrogate pair");
    }
    return from;
  }

  Node& add(Node::Kind kind, std::uint32_t from) {
    Node node = std::exchange(next_, {});
    if (node.key_to == 0) node.key_from = node.key_to = from;
    node.kind = kind;
    node.from = from;
    node.to = last_end_ = here();
    if (!open_.empty()) {
      node.up = static_cast<std::uint32_t>(nodes_->size() - open_.back());
      ++(*nodes_)[open_.back()].children;
    }
    return nodes_->emplace_back(node);
  }

  bool literal(Node::Kind kind, std::uint32_t size) {
    add(kind, here() - size).text = {text_ + here() - size, size};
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
    node.extent = static_cast<std::uint32_t>(nodes_->size() - open_.back());
    open_.pop_back();
    return true;
  }

  void mark_duplicates() {
    members_.clear();
    for (std::size_t at = open_.back() + 1; at < nodes_->size(); at += (*nodes_)[at].extent) {
      members_.push_back(&(*nodes_)[at]);
    }
    std::sort(members_.begin(), members_.end(), [](const Node* a, const Node* b) {
      const int order = a->key.compare(b->key);
      return order != 0 ? order < 0 : a < b;
    });
    for (std::size_t index = 1; index < members_.size(); ++index) {
      Node& member = *members_[index];
      member.duplicate = member.key == members_[index - 1]->key;
      if (member.duplicate) report_->error(member.key_place(), "duplicate key " + detail::cite(member.key));
    }
  }

  const char* text_;
  Stream* stream_;
  std::vector<Node>* nodes_;
  Report* report_;
  /// Holds the key of the value to come.
  Node next_;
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

Document::Document(const Source& source, Report& report) : buffer_(source.text()) {
  if (buffer_.starts_with(utf8::byte_order_mark))
    std::fill_n(buffer_.begin(), utf8::byte_order_mark.size(), ' ');
  // Numbers stay text because RapidJSON 1.1 rounds some wrongly. Parsing in place and by recursion keeps it
  // off its own stack, which does arithmetic on a null pointer.
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag |
                             rapidjson::kParseCommentsFlag | rapidjson::kParseTrailingCommasFlag;
  Stream stream(buffer_.data());
  Outline outline(buffer_.data(), stream, nodes_, report);
  const rapidjson::ParseResult result = rapidjson::Reader().Parse<flags>(stream, outline);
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
