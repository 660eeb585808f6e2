#pragma once

#include <string_view>

#include "flinch/detail/type_id.hpp"

namespace flinch::detail {

/// A context type, as the compiler sees it.
struct ContextType {
  TypeId id = TypeId::none;
  std::string_view name{};

  template <class Context>
  static constexpr ContextType of() {
    return {type_id<Context>, type_name<Context>()};
  }
};

}  // namespace flinch::detail
