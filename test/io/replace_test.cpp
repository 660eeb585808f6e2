#ifdef __linux__

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "io/helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::test {
namespace {

/// While it lives, it answers for `fsync`: with an `errno`, or 0.
struct FakeSync {
  explicit FakeSync(std::function<int(bool is_folder)> function) : answer(std::move(function)) {
    current = this;
  }
  FakeSync(const FakeSync&) = delete;
  FakeSync& operator=(const FakeSync&) = delete;
  ~FakeSync() { current = nullptr; }

  static inline FakeSync* current = nullptr;
  std::function<int(bool is_folder)> answer;
};

using Names = std::set<std::string>;

Names names_in(const ScratchFolder& folder) {
  Names names;
  for (const auto& entry : std::filesystem::directory_iterator(folder / "."))
    names.insert(entry.path().filename());
  return names;
}

TEST_CASE("a failed fsync is a failed save, whatever its cause") {
  const ScratchFolder folder;
  const std::string path = folder.write("a", "old");
  for (const int cause : {EIO, ENOSPC, EDQUOT, EROFS, EINVAL}) {
    const FakeSync sync([cause](bool /*is_folder*/) { return cause; });
    CHECK(brief(io::write_file(path, "new").diagnostics()) ==
          "0:0: cannot write the file: " + std::generic_category().message(cause));
    CHECK(must(io::read_file(path)) == "old");
    CHECK(names_in(folder) == Names{"a"});
  }
}

TEST_CASE("the file is synced before it is in place, and the folder after") {
  const ScratchFolder folder;
  const std::string path = folder.write("a", "old");
  std::vector<std::string> seen;
  const FakeSync sync([&](bool is_folder) {
    seen.push_back((is_folder ? "folder " : "file ") + must(io::read_file(path)));
    return is_folder ? EIO : 0;
  });
  CHECK(brief(io::write_file(path, "new").diagnostics()).find("its folder could not be synced") !=
        std::string::npos);
  CHECK(seen == std::vector<std::string>{"file old", "folder new"});
}

TEST_CASE("a save removes the drafts of killed programs, and no other file") {
  const ScratchFolder folder;
  const Names others{".flinch-.tmp", ".flinch-notes.tmp", ".flinch-1.tmp.txt", "a"};
  for (const std::string& name : others) folder.write(name, "mine");
  for (const char* name : {".flinch-0.tmp", ".flinch-37.tmp"})
    std::filesystem::copy(folder / "a", folder / name);
  folder.write("a", "new");
  CHECK(names_in(folder) == others);
}

TEST_CASE("a save leaves the draft of one that is under way") {
  const ScratchFolder folder;
  bool interrupted = false;
  const FakeSync sync([&](bool /*is_folder*/) {
    if (!std::exchange(interrupted, true)) folder.write("b", "second");
    return 0;
  });
  CHECK(must(io::read_file(folder.write("a", "first"))) == "first");
  CHECK(names_in(folder) == Names{"a", "b"});
}

TEST_CASE("a descriptor's path writes to the descriptor, and does not replace its file") {
  const ScratchFolder folder;
  const std::string log = folder.write("log", "old ");
  const int descriptor = ::open(log.c_str(), O_WRONLY | O_APPEND);
  std::filesystem::create_symlink("/dev/fd/" + std::to_string(descriptor), folder / "out");
  CHECK(io::would_overwrite(log));
  CHECK_FALSE(io::would_overwrite(folder / "out"));
  folder.write("out", "new");
  ::close(descriptor);
  CHECK(must(io::read_file(log)) == "old new");
}

TEST_CASE("the owner is kept, and another user's file is refused") {
  if (::geteuid() != 0) {
    WARN("skipped: only root can make another user's file");
    return;
  }
  const ScratchFolder folder;
  std::filesystem::permissions(folder / ".", std::filesystem::perms::all);
  const std::string path = folder.write("a", "old");
  REQUIRE(::chown(path.c_str(), 1234, 5678) == 0);
  REQUIRE(::chmod(path.c_str(), 0666) == 0);
  folder.write("a", "by root");
  struct stat facts {};
  REQUIRE(::stat(path.c_str(), &facts) == 0);
  CHECK((facts.st_uid == 1234 && facts.st_gid == 5678));

  REQUIRE(::seteuid(4321) == 0);
  const Result<void> written = io::write_file(path, "by another");
  REQUIRE(::seteuid(0) == 0);
  CHECK(brief(written.diagnostics()) == "0:0: cannot write the file: it belongs to another user");
  CHECK(must(io::read_file(path)) == "by root");
  CHECK(names_in(folder) == Names{"a"});
}

}  // namespace
}  // namespace flinch::test

/// Takes the place of the C library's in this program.
extern "C" int fsync(int fd) {
  const auto* const fake = flinch::test::FakeSync::current;
  if (fake == nullptr) return static_cast<int>(::syscall(SYS_fsync, fd));
  struct stat facts {};
  ::fstat(fd, &facts);
  errno = fake->answer(S_ISDIR(facts.st_mode));
  return errno == 0 ? 0 : -1;
}

#endif
