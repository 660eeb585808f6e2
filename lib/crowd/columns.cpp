#include <algorithm>
#include <cstring>

#include "crowd/population.hpp"
#include "program/values.hpp"

// Parameters in bulk.
namespace flinch {

using namespace detail;
using namespace detail::crowd;

namespace {

/// The part of a column that falls in one block.
struct Slice {
  [[nodiscard]] bool is_whole() const { return count == agents_per_block; }

  Block& block;
  std::size_t lane;
  std::size_t count;
  /// Its first item's place in the column.
  std::size_t item;
};

bool overlaps(const Mask& /*mask*/) { return false; }
template <class T>
bool overlaps(const Column<T>& column) {
  return column.overlaps();
}

/// An `EnumColumn`, as `for_each_slice` takes it.
struct EnumItems : EnumColumn {
  [[nodiscard]] std::size_t size() const { return items.size(); }
};
bool overlaps(const EnumItems& column) { return column.overlap; }

/// Checks a call, and then calls `visit(planes, stretch)` for each block that the column covers.
template <class Items, class Visit>
Status for_each_slice(const Population& population, const Parameter& parameter, std::size_t first,
                      const Items& items, bool writes, const Visit& visit) {
  const Store& store = population.store();
  const Found found = population.find(parameter);
  if (!found) return found.status;
  const std::size_t size = items.size();
  if (first > store.extent || size > store.extent - first || overlaps(items))
    return population.fault(Status::out_of_range, Concern::parameter(found.index));
  if (population.calling_out()) return population.fault(Status::nested_call, Concern::parameter(found.index));
  const ParameterPlanes& planes = store.layout.parameters[found.index];
  const bool is_flag = store.layout.program.parameters[found.index].is_flag();
  for (std::size_t item = 0; item < size;) {
    const std::size_t lane = (first + item) % agents_per_block;
    const std::size_t count = std::min(agents_per_block - lane, size - item);
    Block& block = *store.blocks[(first + item) / agents_per_block];
    if (writes)
      block.preserve(
          store.layout, store.epoch, planes.value,
          is_flag ? plane_bytes : type_of(store.layout.program, found.index).words() * column_bytes);
    visit(planes, Slice{block, lane, count, item});
    item += count;
  }
  return Status::ok;
}

/// Up to 64 items, from `item` on, as the low bits of a word. What is above them means nothing.
std::uint64_t pack(const Mask& mask, std::size_t item, std::size_t count) {
  const std::uint64_t* word = &mask.words()[item / 64];
  const std::size_t shift = item % 64;
  return word[0] >> shift | (shift + count > 64 ? word[1] << (64 - shift) : 0);
}

std::uint64_t pack(const Column<const bool>& column, std::size_t item, std::size_t count) {
  std::uint64_t word = 0;
  std::size_t done = 0;
  for (; column.stride() == 1 && done + 8 <= count; done += 8) {
    std::uint64_t bytes = 0;
    std::memcpy(&bytes, &column[item + done], sizeof bytes);
    // The product's top byte has the low bit of each of the eight.
    word |= (bytes * 0x0102040810204080U) >> 56U << done;
  }
  for (; done < count; ++done) word |= std::uint64_t{column[item + done]} << done;
  return word;
}

/// A bool takes the items; a trigger gains those that are true.
template <ParameterType Type, class Items>
Status write_flags(const Population& population, TypedParameter<Type> parameter, const Items& items,
                   std::size_t first) {
  constexpr bool keeps = Type == ParameterType::trigger;
  const BlockLayout& layout = population.layout();
  return for_each_slice(
      population, parameter, first, items, true, [&](const ParameterPlanes& planes, Slice part) {
        if constexpr (std::is_same_v<Items, Mask>) {
          if (part.is_whole() && part.item % 64 == 0) {
            return population.kernels().store_flags(layout, part.block, planes.value,
                                                    &items.words()[part.item / 64], keeps);
          }
        }
        std::uint64_t* words = part.block.words(planes.value);
        const std::uint64_t* present = part.block.words(layout.present);
        for (std::size_t done = 0; done < part.count;) {
          const std::size_t word = (part.lane + done) / 64;
          const std::size_t shift = (part.lane + done) % 64;
          const std::size_t count = std::min(64 - shift, part.count - done);
          const std::uint64_t lanes = ~std::uint64_t{0} >> (64 - count) << shift & present[word];
          if (!keeps) words[word] &= ~lanes;
          words[word] |= pack(items, part.item + done, count) << shift & lanes;
          done += count;
        }
      });
}

template <class T>
Status write_numbers(const Population& population, const Parameter& parameter, Column<const T> items,
                     std::size_t first) {
  const BlockLayout& layout = population.layout();
  return for_each_slice(
      population, parameter, first, items, true, [&](const ParameterPlanes& planes, Slice part) {
        if (part.is_whole() && items.stride() == sizeof(T)) {
          return population.kernels().store_numbers(layout, part.block, planes, &items[part.item]);
        }
        std::uint32_t* cells = part.block.at<std::uint32_t>(planes.value) + part.lane;
        for (std::size_t i = 0; i < part.count; ++i) std::memcpy(&cells[i], &items[part.item + i], sizeof(T));
        part.block.mark_stale(layout, planes);
      });
}

template <class T>
Status read_numbers(const Population& population, const Parameter& parameter, Column<T> items,
                    std::size_t first) {
  return for_each_slice(population, parameter, first, items, false,
                        [&](const ParameterPlanes& planes, Slice part) {
                          const std::uint32_t* cells = part.block.at<std::uint32_t>(planes.value) + part.lane;
                          for (std::size_t i = 0; i < part.count; ++i)
                            std::memcpy(&items[part.item + i], &cells[i], sizeof(T));
                        });
}

template <class T>
Status write_ids(const Population& population, const Parameter& parameter, Column<const T> items,
                 std::size_t first) {
  return for_each_slice(population, parameter, first, items, true,
                        [&](const ParameterPlanes& planes, Slice part) {
                          std::uint32_t* low = part.block.at<std::uint32_t>(planes.value) + part.lane;
                          for (std::size_t i = 0; i < part.count; ++i) {
                            const Bits bits = IdValue{items[part.item + i]}.as();
                            low[i] = static_cast<std::uint32_t>(bits);
                            low[agents_per_block + i] = static_cast<std::uint32_t>(bits >> 32U);
                          }
                          part.block.mark_stale(population.layout(), planes);
                        });
}

template <class T>
Status read_ids(const Population& population, const Parameter& parameter, Column<T> items,
                std::size_t first) {
  return for_each_slice(population, parameter, first, items, false,
                        [&](const ParameterPlanes& planes, Slice part) {
                          const std::uint32_t* low = part.block.at<std::uint32_t>(planes.value) + part.lane;
                          for (std::size_t i = 0; i < part.count; ++i)
                            items[part.item + i] = T{Bits{low[agents_per_block + i]} << 32U | low[i]};
                        });
}

/// The game's number for each of an enum parameter's values, where it has one.
class EnumNumbers {
 public:
  EnumNumbers(std::span<const model::Text> names, ListValues values) : size_(names.size()) {
    for (std::size_t place = 0; place < size_; ++place) {
      const auto number = number_in(values, names[place].text);
      named_[place] = number.has_value();
      numbers_[place] = number.value_or(0);
    }
  }

  bool to_place(std::int64_t number, std::uint32_t& cell) const {
    for (std::uint32_t place = 0; place < size_; ++place) {
      if (numbers_[place] != number || !named_[place]) continue;
      cell = place;
      return true;
    }
    return false;
  }
  [[nodiscard]] bool has_number(std::uint32_t place) const { return named_[place]; }
  [[nodiscard]] std::int64_t number(std::uint32_t place) const { return numbers_[place]; }

 private:
  std::size_t size_;
  std::array<std::int64_t, limits::enum_values> numbers_;
  std::array<bool, limits::enum_values> named_;
};

/// Calls `convert(numbers, item, cell)` for each agent that the column covers. It returns whether it could.
template <class Convert>
Status convert_enums(const Population& population, const Parameter& parameter, const EnumColumn& column,
                     std::size_t first, bool writes, const Convert& convert) {
  const Found found = population.find(parameter);
  if (!found) return found.status;
  const EnumNumbers numbers{type_of(population.program(), found.index).values, column.values};
  bool all = true;
  const Status status =
      for_each_slice(population, parameter, first, EnumItems{column}, writes,
                     [&](const ParameterPlanes& planes, Slice part) {
                       std::uint32_t* cells = part.block.at<std::uint32_t>(planes.value);
                       const IndexSet present = part.block.set(population.layout().present);
                       for (std::size_t i = 0; i < part.count; ++i) {
                         if (present.has(static_cast<Lane>(part.lane + i)))
                           all &= convert(numbers, &column.items[part.item + i], cells[part.lane + i]);
                       }
                       if (writes) part.block.mark_stale(population.layout(), planes);
                     });
  return all ? status : population.fault(Status::unknown_value, Concern::parameter(found.index));
}

}  // namespace

Status AnyCrowd::set(Id parameter, Column<const IdValue> values, std::size_t first) {
  return write_ids(*population_, parameter, values, first);
}

Status AnyCrowd::set(Id parameter, Column<const std::uint64_t> values, std::size_t first) {
  return write_ids(*population_, parameter, values, first);
}

Status AnyCrowd::get(Id parameter, Column<IdValue> values, std::size_t first) const {
  return read_ids(*population_, parameter, values, first);
}

Status AnyCrowd::get(Id parameter, Column<std::uint64_t> values, std::size_t first) const {
  return read_ids(*population_, parameter, values, first);
}

Status AnyCrowd::write_enums(const Parameter& parameter, const EnumColumn& column, std::size_t first) {
  return convert_enums(*population_, parameter, column, first, true,
                       [&](const EnumNumbers& numbers, const void* item, std::uint32_t& cell) {
                         return numbers.to_place(column.read(item), cell);
                       });
}

Status AnyCrowd::read_enums(const Parameter& parameter, const EnumColumn& column, std::size_t first) const {
  return convert_enums(*population_, parameter, column, first, false,
                       [&](const EnumNumbers& numbers, void* item, std::uint32_t cell) {
                         column.write(item, numbers.number(cell));
                         return numbers.has_number(cell);
                       });
}

Status AnyCrowd::set(Bool parameter, Mask values, std::size_t first) {
  return write_flags(*population_, parameter, values, first);
}

Status AnyCrowd::set(Bool parameter, Column<const bool> values, std::size_t first) {
  return write_flags(*population_, parameter, values, first);
}

Status AnyCrowd::set(Int parameter, Column<const std::int32_t> values, std::size_t first) {
  return write_numbers(*population_, parameter, values, first);
}

Status AnyCrowd::set(Float parameter, Column<const float> values, std::size_t first) {
  return write_numbers(*population_, parameter, values, first);
}

Status AnyCrowd::fire(Trigger trigger, Mask fired, std::size_t first) {
  return write_flags(*population_, trigger, fired, first);
}

Status AnyCrowd::fire(Trigger trigger, Column<const bool> fired, std::size_t first) {
  return write_flags(*population_, trigger, fired, first);
}

Status AnyCrowd::get(Int parameter, Column<std::int32_t> values, std::size_t first) const {
  return read_numbers(*population_, parameter, values, first);
}

Status AnyCrowd::get(Float parameter, Column<float> values, std::size_t first) const {
  return read_numbers(*population_, parameter, values, first);
}

}  // namespace flinch
