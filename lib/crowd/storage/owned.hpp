#pragma once

#include <memory>
#include <memory_resource>
#include <utility>

namespace flinch::detail::crowd {

template <class T>
struct Disposer {
  void operator()(T* object) const { std::pmr::polymorphic_allocator<>{memory}.delete_object(object); }

  std::pmr::memory_resource* memory = nullptr;
};

/// A `std::unique_ptr` to something in a memory resource.
template <class T>
using Owned = std::unique_ptr<T, Disposer<T>>;

template <class T, class... Arguments>
Owned<T> make_owned(std::pmr::memory_resource* memory, Arguments&&... arguments) {
  return {std::pmr::polymorphic_allocator<>{memory}.new_object<T>(std::forward<Arguments>(arguments)...),
          {memory}};
}

/// Does something as its scope ends, also when a callback's exception ends it.
template <class Action>
class Finally {
 public:
  explicit Finally(Action action) : action_(std::move(action)) {}
  Finally(const Finally&) = delete;
  Finally& operator=(const Finally&) = delete;
  ~Finally() { action_(); }

 private:
  Action action_;
};

}  // namespace flinch::detail::crowd
