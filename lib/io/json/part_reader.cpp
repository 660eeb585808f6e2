#include "io/json/part_reader.hpp"

#include "base/spelling.hpp"
#include "base/suggest.hpp"

namespace flinch::io {

using model::Text;

Text PartReader::amount(const Node* node) {
  if (node == nullptr || is_text(node)) return condition(node);
  const Json number = json(node);
  if (!number.is_number()) mismatch(*node, "a number, or an expression in quotes");
  return {syntax::spell(number.as_number()), node->place()};
}

std::vector<Text> PartReader::amounts(const Node* node) {
  if (node != nullptr && node->kind != Kind::array) return {amount(node)};
  return list(node, Kind::array, {}, parts_, [this](const Node& item) { return amount(&item); });
}

std::vector<Text> PartReader::texts(const Node* node) {
  return list(node, Kind::array, Kind::string, parts_, [this](const Node& item) { return text(&item); });
}

Text PartReader::condition(const Node* node) {
  if (node == nullptr) return {};
  Quota alone{limits::condition_bytes, "bytes in one condition"};
  const std::size_t bytes = node->text().size();
  return take(alone, bytes, *node) && take(conditions_, bytes, *node) ? optional_text(node) : Text();
}

Text PartReader::name(const Node& owner, const Node* node) {
  return node != nullptr ? text(node) : Text("", owner.place());
}

Text PartReader::optional_text(const Node* node) {
  if (node != nullptr && node->kind == Kind::string && node->text().empty()) {
    error(node->place(), detail::cite(node->key()) + " is empty; fill it in or leave it out");
  }
  return text(node);
}

bool PartReader::flag(const Node* node) { return boolean(node).value_or(false); }

std::optional<std::uint32_t> PartReader::count(const Node* node, std::size_t most) {
  const std::optional<std::int64_t> whole = integer(node, 0, static_cast<std::int64_t>(most));
  return whole ? std::optional(static_cast<std::uint32_t>(*whole)) : std::nullopt;
}

bool PartReader::take(Quota& quota, std::size_t amount, const Node& node) {
  if (past_limit_) return false;
  quota.used += amount;
  past_limit_ = quota.used > quota.most;
  if (past_limit_)
    error(node.place(),
          "a definition has at most " + std::to_string(quota.most) + ' ' + std::string(quota.of));
  return !past_limit_;
}

}  // namespace flinch::io
