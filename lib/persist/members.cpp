#include "persist/members.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>

#include "flinch/detail/prototype.hpp"

namespace flinch::detail {
namespace {

using Kind = Shape::Kind;

std::uint64_t unfold_sign(std::uint64_t word) { return (word >> 1U) ^ (0 - (word & 1U)); }

/// Given no object, each function only checks.
class Loader {
 public:
  explicit Loader(std::span<const std::byte> bytes) : bytes_(bytes) {}

  [[nodiscard]] bool done() const { return bytes_.empty(); }

  bool load(const Shape& shape, void* at) {
    if (shape.kind == Kind::record) return load_record(shape, at);
    const std::optional<std::uint64_t> word = take();
    if (!word) return false;
    switch (shape.kind) {
      case Kind::text: return load_text(*word, static_cast<std::string*>(at));
      case Kind::bits: return load_bits(*word, static_cast<std::vector<bool>*>(at));
      case Kind::sequence: return load_sequence(shape, *word, at);
      case Kind::number:
        if (*word > UINT32_MAX) return false;
        if (at != nullptr) {
          NumberAccess::constant(*static_cast<Number*>(at)) =
              std::bit_cast<float>(static_cast<std::uint32_t>(*word));
        }
        return true;
      default: return load_scalar(shape, *word, at);
    }
  }

 private:
  std::optional<std::uint64_t> take() {
    std::uint64_t word = 0;
    for (unsigned shift = 0; shift < 64 && !bytes_.empty(); shift += 7) {
      const auto byte = std::to_integer<std::uint64_t>(bytes_.front());
      bytes_ = bytes_.subspan(1);
      if (shift == 63 && byte > 1) break;
      word |= (byte & 0x7FU) << shift;
      if (byte < 0x80) return word;
    }
    return std::nullopt;
  }

  static bool load_scalar(const Shape& shape, std::uint64_t word, void* at) {
    const std::size_t width = shape.kind == Kind::boolean ? 1 : shape.size * 8;
    if (width < 64 && word >> width != 0) return false;
    if (at != nullptr)
      write_integer(shape, at, shape.kind == Kind::signed_integer ? unfold_sign(word) : word);
    return true;
  }

  bool load_text(std::uint64_t length, std::string* text) {
    if (length > bytes_.size()) return false;
    const auto size = static_cast<std::size_t>(length);
    if (text != nullptr) text->assign(reinterpret_cast<const char*>(bytes_.data()), size);
    bytes_ = bytes_.subspan(size);
    return true;
  }

  bool load_bits(std::uint64_t length, std::vector<bool>* bits) {
    if (bits != nullptr) bits->clear();
    for (; length > 0; --length) {
      const std::uint64_t bit = take().value_or(2);
      if (bit > 1) return false;
      if (bits != nullptr) bits->push_back(bit == 1);
    }
    return true;
  }

  bool load_sequence(const Shape& shape, std::uint64_t length, void* at) {
    if (length > bytes_.size() || length > shape.max_length) return false;
    if (shape.resize == nullptr && length != shape.max_length) return false;
    if (at != nullptr && shape.resize != nullptr) shape.resize(at, static_cast<std::size_t>(length));
    for (std::size_t i = 0; i < length; ++i) {
      if (!load(shape.members[0].shape, at != nullptr ? shape.item(at, i) : nullptr)) return false;
    }
    return true;
  }

  bool load_record(const Shape& shape, void* at) {
    if (std::none_of(shape.members.begin(), shape.members.end(), is_saved)) return take() == std::uint64_t{0};
    return std::all_of(shape.members.begin(), shape.members.end(), [&](const Member& member) {
      return !is_saved(member) || load(member.shape, at != nullptr ? member_in(at, member) : nullptr);
    });
  }

  std::span<const std::byte> bytes_;
};

std::uint64_t hash_of(const Shape& shape, std::uint64_t hash) {
  hash = hash_word(static_cast<std::uint64_t>(shape.kind), hash);
  if (shape.kind == Kind::real) hash = hash_word(shape.size, hash);
  for (const Member& member : shape.members) {
    if (is_saved(member)) hash = hash_of(member.shape, hash_text(member.info.name, hash));
  }
  return hash_word(0, hash);
}

bool leaves_no_gap(const Shape& record) {
  // The first member that begins at or after `end`, again and again: a class has few.
  for (std::size_t end = record.first_offset;;) {
    const Member* next = nullptr;
    for (const Member& member : record.members) {
      if (member.offset >= end && (next == nullptr || member.offset < next->offset)) next = &member;
    }
    if ((next != nullptr ? next->offset : record.size) >= end + record.alignment) return false;
    if (next == nullptr) return true;
    end = next->offset + next->shape.size;
  }
}

bool skips_any(const Shape& shape) {
  return std::any_of(shape.members.begin(), shape.members.end(),
                     [](const Member& member) { return !is_saved(member) || skips_any(member.shape); });
}

void copy_members(const Shape& shape, const void* from, void* to) {
  switch (shape.kind) {
    case Kind::text: *static_cast<std::string*>(to) = *static_cast<const std::string*>(from); break;
    case Kind::bits:
      *static_cast<std::vector<bool>*>(to) = *static_cast<const std::vector<bool>*>(from);
      break;
    case Kind::sequence:
      if (shape.length(to) != shape.length(from)) shape.resize(to, shape.length(from));
      for (std::size_t i = 0; i < shape.length(from); ++i)
        copy_members(shape.members[0].shape, item_in(shape, from, i), shape.item(to, i));
      break;
    case Kind::record:
      for (const Member& member : shape.members) {
        if (is_saved(member)) copy_members(member.shape, member_in(from, member), member_in(to, member));
      }
      break;
    default: std::memcpy(to, from, shape.size);
  }
}

}  // namespace

bool is_fully_described(const Shape& shape) {
  if (shape.kind == Kind::opaque) return false;
  if (shape.kind == Kind::record && (shape.members.size() < shape.member_count || !leaves_no_gap(shape))) {
    return false;
  }
  return std::all_of(shape.members.begin(), shape.members.end(), [](const Member& member) {
    return !is_saved(member) || is_fully_described(member.shape);
  });
}

void set_own_fields(const Behaviour& behaviour, void* data) {
  const Use& use = *static_cast<const Use*>(behaviour.target.get());
  if (behaviour.data.id == use.prototype->type) copy_fields(use.prototype->shape, use.object.get(), data);
}

void enable_saving(DataType& data, const Shape& shape) {
  data.plain = data.plain && !skips_any(shape);
  if (!is_fully_described(shape)) return;
  data.schema = hash_of(shape, hash_seed);
  data.members = &shape;
}

bool load_members(const Shape& shape, void* object, std::span<const std::byte> bytes) {
  Loader loader{bytes};
  return loader.load(shape, object) && loader.done();
}

void copy_data(const Program& program, const std::byte* from, std::byte* to, std::size_t agents) {
  const std::size_t stride = program.layout.data_size;
  if (stride == 0) return;
  if (program.has_plain_data) {
    std::memcpy(to, from, agents * stride);
    return;
  }
  for_each_data(program, [&](const ActionRecord& action, const DataType& type) {
    for (std::size_t at = action.data; at < agents * stride; at += stride) {
      if (type.plain) {
        std::memcpy(to + at, from + at, type.size);
      } else {
        copy_members(*type.members, from + at, to + at);
      }
    }
  });
}

}  // namespace flinch::detail
