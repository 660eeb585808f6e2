#include "flinch/detail/type_id.hpp"

#include <algorithm>
#include <array>

namespace flinch::detail {

bool is_one_type(const TypeTag& a, const TypeTag& b) {
  // How GCC, Clang and MSVC spell an unnamed namespace, a function's scope, a lambda and an unnamed class.
  static constexpr std::array<std::array<char, 12>, 9> marks{{{"{anonymous}"},
                                                              {"(anonymous"},
                                                              {"`"},
                                                              {")::"},
                                                              {") const::"},
                                                              {"<lambda"},
                                                              {"(lambda"},
                                                              {"<unnamed"},
                                                              {"(unnamed"}}};
  return a.name == b.name && std::ranges::none_of(marks, [&](const auto& mark) {
           return a.name.find(mark.data()) != std::string_view::npos;
         });
}

}  // namespace flinch::detail
