#include "editor/editing/comments.hpp"

#include <unordered_map>
#include <utility>

#include "editor/editing/elements.hpp"
#include "editor/editing/walk.hpp"

namespace flinch::ui {
namespace {

/// Reads `text` as a new version of `written`, which uses the same files.
Result<Model> read_again(const Model& written, const std::string& text) {
  Result<Model> model = io::parse(text, written.source ? written.source->name() : "");
  if (!model) {
    return Diagnostic{.message = "A comment can be written once this is put right: " +
                                 model.diagnostics().front().message};
  }
  model->files = written.files;
  for (std::size_t index = 0; index < model->clip_files.size(); ++index)
    model->clip_files[index].contents = written.clip_files[index].contents;
  return model;
}

}  // namespace

void CommentIndex::update(MergedModel& merged) {
  const std::vector<ReadFile> known = std::exchange(files_, {});
  std::unordered_map<Place, std::vector<ShownComment>> by_place;
  const auto add = [&](const Source& source, std::uint32_t begin) {
    const auto found =
        std::ranges::find(known, &source.text(), [](const ReadFile& file) { return &file.source.text(); });
    files_.push_back(found != known.end() ? *found : ReadFile{source, io::comments_in(source)});
    for (const io::Comment& comment : files_.back().comments) {
      if (comment.element == Place::none && begin != 0) continue;
      by_place[Place{static_cast<std::uint32_t>(comment.element) + begin}].push_back(
          {comment.key, comment.text, begin == 0});
    }
  };
  if (merged.model.source) add(*merged.model.source, 0);
  for (const Inheritance::File& file : merged.inheritance.files) add(file.source, file.begin);

  by_element_.clear();
  const auto take = [&](Selection element, Place place) {
    if (const auto found = by_place.find(place); found != by_place.end())
      by_element_.emplace(element, found->second);
  };
  take({}, Place::none);
  if (by_place.empty()) return;
  walk(merged.model, {.place = [&](Selection element, Place place) {
         if (place != Place::none) take(element, place);
       }});
}

std::span<const ShownComment> CommentIndex::of(Selection element) const {
  const auto found = by_element_.find(element);
  return found != by_element_.end() ? std::span{found->second} : std::span<const ShownComment>{};
}

std::string CommentIndex::text_of(Selection element) const {
  std::string text;
  for (const ShownComment& comment : of(element)) text += (text.empty() ? "" : "\n") + reflowed(comment.text);
  return text;
}

std::string reflowed(std::string text) {
  constexpr std::size_t full_line = 72;
  for (std::size_t begin = 0, end = text.find('\n'); end != std::string::npos; end = text.find('\n', begin)) {
    if (end - begin >= full_line) text[end] = ' ';
    begin = end + 1;
  }
  return text;
}

Result<Model> with_comment(const Model& written, Selection element, std::size_t rank,
                           const std::string& text) {
  // An element that is new has a place only once it has been written and read.
  const Result<Model> placed = read_again(written, io::to_text(written));
  if (!placed) return placed.diagnostics();
  const MergedModel merged = merge_files(*placed);
  const Place place = place_of(merged.model, StateTree{merged.model}, element);
  if (element.kind != Selection::Kind::none &&
      (place == Place::none || merged.inheritance.file_at(place) != nullptr))
    return Diagnostic{.message =
                          "This file says nothing of it. Write the comment in the file that it comes from."};

  std::vector<io::Comment> comments = io::comments_in(*placed->source);
  std::erase_if(comments, [&](const io::Comment& comment) { return comment.element != place; });
  io::Comment comment = rank < comments.size() ? comments[rank] : io::Comment{.element = place};
  comment.text = text;
  return read_again(written, io::with_comment(*placed->source, comment));
}

}  // namespace flinch::ui
