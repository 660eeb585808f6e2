// A snapshot is refused for per-agent data whose `describe` leaves a member out, and for no other.

#include <memory>
#include <string>

#include "flinch/builder.hpp"
#include "flinch/controller.hpp"
#include "flinch/data.hpp"
#include "flinch/snapshot.hpp"
#include "support/catch.hpp"

namespace flinch::test {
namespace {

/// Lists `second_` only if `IsWhole`.
template <bool IsWhole, class First, class Second, class Third, class Base>
class Private : public Base {
 public:
  static void describe(Members<Private>& members) {
    members.save("first", &Private::first_);
    if (IsWhole) members.save("second", &Private::second_);
    members.save("third", &Private::third_);
  }

 private:
  First first_{};
  Second second_{};
  Third third_{};
};

template <bool IsWhole, class First, class Last, class Base>
class Ending : public Base {
 public:
  Ending() : first_() {}
  static void describe(Members<Ending>& members) {
    members.save("first", &Ending::first_);
    if (IsWhole) members.save("last", &Ending::last_);
  }
  void enter() { last_ = {}; }

 private:
  First first_;
  Last last_;
};

struct NoBase {};
struct Virtual {
  Virtual() = default;
  Virtual(const Virtual&) = default;
  Virtual& operator=(const Virtual&) = default;
  virtual ~Virtual() = default;
};

struct ListedTwice {
  double time = 0;
  int hits = 0;

  static void describe(Members<ListedTwice>& members) {
    members.save("time", &ListedTwice::time);
    members.save("hits", &ListedTwice::time);
  }
};

struct HoldsPrivate {
  Private<false, bool, bool, float, NoBase> inner;

  static void describe(Members<HoldsPrivate>& members) { members.save("inner", &HoldsPrivate::inner); }
};

class Vouched {
 public:
  explicit Vouched(float speed) : speed_(speed) {}
  static void describe(Members<Vouched>& members) {
    members.save("on", &Vouched::on_);
    members.save("speed", &Vouched::speed_);
    members.skip_padding();
  }

 private:
  bool on_ = false;
  float speed_;
};

struct Uncopyable {
  int gold = 0;
  std::unique_ptr<int> cache{};

  static void describe(Members<Uncopyable>& members) {
    members.save("gold", &Uncopyable::gold);
    members.skip(&Uncopyable::cache);
  }
};

template <class Class>
ReactionController<> holding(Class object) {
  Builder<> b;
  b.layer("L").state("A", std::move(object));
  return ReactionController{*b.build()};
}

template <class Class>
bool is_saved(Class object = {}) {
  std::vector<std::byte> bytes;
  return static_cast<bool>(take_snapshot(holding(std::move(object)), bytes));
}

template <class First, class Second, class Third, class Base = NoBase>
bool sees_middle_member() {
  return is_saved<Private<true, First, Second, Third, Base>>() &&
         !is_saved<Private<false, First, Second, Third, Base>>();
}

template <class First, class Last, class Base = NoBase>
bool sees_last_member() {
  return is_saved<Ending<true, First, Last, Base>>() && !is_saved<Ending<false, First, Last, Base>>();
}

}  // namespace

TEST_CASE("a small private member is told from padding") {
  CHECK(sees_middle_member<bool, bool, float>());
  CHECK(sees_middle_member<bool, short, std::string>());
  CHECK(sees_middle_member<float, char, double, Virtual>());
  CHECK(sees_last_member<double, int>());
  CHECK(sees_last_member<std::string, bool>());
  CHECK(sees_last_member<float, int, Virtual>());
}

TEST_CASE("a member is not covered by listing another twice, or by listing what holds it") {
  CHECK_FALSE(is_saved<ListedTwice>());
  CHECK_FALSE(is_saved<HoldsPrivate>());
  CHECK(is_saved(Vouched{1}));
}

TEST_CASE("a class that cannot be copied takes the saved members of the object it was given") {
  const auto controller = holding(Uncopyable{.gold = 500});
  CHECK(data_of<Uncopyable>(controller, "A")->gold == 500);
}

}  // namespace flinch::test
