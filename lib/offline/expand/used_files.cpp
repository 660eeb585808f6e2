#include "offline/expand/used_files.hpp"

#include <algorithm>

#include "base/suggest.hpp"
#include "flinch/limits.hpp"

namespace flinch::detail {
namespace {

std::uint64_t places_in(const std::optional<Source>& source) {
  return (source ? source->text().size() : 0) + 1;
}

}  // namespace

UsedFiles::UsedFiles(const Model& written)
    : result_{.source = written.source, .files = written.files},
      expansion_(written.expansion.get() != nullptr ? new Expansion{*written.expansion}
                                                    : new Expansion{written}) {
  result_.expansion = own(expansion_);
  if (!expansion_->uses.empty())
    next_place_ = expansion_->uses.back().begin + places_in(expansion_->uses.back().source);
  copies_.push_back({written});
}

void UsedFiles::error(Place place, std::string message) {
  if (errors_.size() < limits::diagnostics)
    errors_.push_back(diagnose(result_, Severity::error, std::move(message), place));
}

FileCopy* UsedFiles::copy(const FileCopy& user, const model::Text& path, std::uint32_t scope,
                          bool is_included) {
  if (past_limit_) return nullptr;
  const Model* file = find_used_file(user.model, path.text);
  if (file == nullptr) {
    error(path.place,
          "the file " + cite(path.text) + " has not been read; use io::load, or io::read_used_files");
    return nullptr;
  }
  const auto begin = static_cast<std::uint32_t>(next_place_);
  FileCopy& made = copies_.emplace_back(FileCopy{as_written(*file), scope, user.generation});
  const Weight added = relocate(made.model, begin, scope);
  weight_ = {weight_.parts + added.parts, weight_.bytes + added.bytes};
  next_place_ += places_in(file->source);
  past_limit_ = weight_.parts > limits::expanded_parts || weight_.bytes > limits::file_bytes ||
                copies_.size() > limits::states || next_place_ >= static_cast<std::uint32_t>(Place::none);
  if (past_limit_) {
    error(path.place,
          "with each use of " + cite(path.text) + " and of its other files, the definition is too large");
    return nullptr;
  }
  expansion_->uses.push_back({begin, file->source, path.place, is_included});
  return &made;
}

FileChain UsedFiles::chain_of(FileCopy* last) {
  FileChain chain{last};
  while (chain.back() != nullptr && !chain.back()->model.extends.empty())
    chain.push_back(copy(*chain.back(), chain.back()->model.extends, last->scope, false));
  if (chain.back() == nullptr) return {};
  std::ranges::reverse(chain);
  return chain;
}

FileChain UsedFiles::outermost() {
  FileChain chain = chain_of(&copies_.front());
  for (std::uint32_t index = 0; index < chain.size(); ++index) chain[index]->generation = index;
  return chain;
}

FileChain UsedFiles::include(const FileCopy& user, const model::Text& path) {
  const auto scope = static_cast<std::uint32_t>(expansion_->scopes.size());
  expansion_->scopes.emplace_back();
  return chain_of(copy(user, path, scope, true));
}

}  // namespace flinch::detail
