#include <filesystem>
#include <iterator>
#include <limits>
#include <string>

#include "flinch/limits.hpp"
#include "io/helpers.hpp"
#include "io/scratch_folder.hpp"

namespace flinch::test {
namespace {

namespace fs = std::filesystem;

std::string utf16(std::u16string_view text, bool big_endian) {
  std::string bytes;
  for (const char16_t unit : text) {
    const auto high = static_cast<char>(unit >> 8U);
    const auto low = static_cast<char>(unit & 0xFFU);
    bytes += big_endian ? std::string{high, low} : std::string{low, high};
  }
  return bytes;
}

TEST_CASE("text reads the same however it was saved") {
  const ScratchFolder folder;
  const std::string plain = "// é\n{\"flinch\": 1, \"meta\": \"跳😀\"}\n";
  const std::u16string wide = u"// é\r\n{\"flinch\": 1, \"meta\": \"跳😀\"}\r\n";
  for (const std::string& bytes : {plain, "\xEF\xBB\xBF" + plain, replace_all(plain, "\n", "\r\n"),
                                   replace_all(plain, "\n", "\r"), utf16(wide, false), utf16(wide, true),
                                   utf16(u'\uFEFF' + wide, false), utf16(u'\uFEFF' + wide, true)}) {
    const std::string path = folder.write("héros 跳.flinch.json", bytes);
    CHECK(must(io::read_file(path)) == bytes);
    CHECK(must(io::read_text(path)) == plain);
    CHECK(must(io::load(path)).meta == "跳😀");
  }
}

TEST_CASE("broken UTF-16 is refused with a place") {
  const std::string message = ": this character is neither UTF-8 nor UTF-16; save the file as UTF-8";
  CHECK(brief(io::parse(utf16(u"{\n", false) + 'x').diagnostics()) == "2:1" + message);
  CHECK(brief(io::parse(utf16(std::u16string{0xFEFF, u'{', 0xD83D, u'}'}, true)).diagnostics()) ==
        "1:2" + message);
  CHECK(brief(io::parse(utf16(std::u16string{u'{', u' ', 0xD83D}, true)).diagnostics()) == "1:3" + message);
  CHECK(brief(io::parse(utf16(std::u16string{u'{', u'}', 0}, false)).diagnostics())
            .starts_with("1:3: a zero byte"));
}

TEST_CASE("a file that cannot be read or written is named, with the cause") {
  const ScratchFolder folder;
  const std::string absent = folder / "absent/a.json";
  CHECK(to_string(io::load(absent).diagnostics()).starts_with(absent + ": error: cannot read the file: "));
  CHECK(to_string(io::write_file(absent, "").diagnostics())
            .starts_with(absent + ": error: cannot write the file: "));
  CHECK(brief(io::read_text(folder / ".").diagnostics()) == "0:0: cannot read the file: it is a folder");
  CHECK(brief(io::write_file(folder / ".", "").diagnostics()) ==
        "0:0: cannot write the file: it is a folder");

  const std::string locked = folder.write("locked", "old");
  fs::permissions(locked, fs::perms::owner_read);
  CHECK(brief(io::write_file(locked, "new").diagnostics()) == "0:0: cannot write the file: it is read-only");
  CHECK(must(io::read_file(locked)) == "old");
  fs::permissions(locked, fs::perms::owner_all);

  fs::resize_file(locked, limits::file_bytes + 1);
  CHECK(brief(io::load(locked).diagnostics()) == "0:0: the file is larger than the limit of 64 MB");
}

TEST_CASE("a model that would not load again leaves the old file") {
  const ScratchFolder folder;
  const std::string path = folder / "a.flinch.json";
  Model model{.parameters = {{.name = "hp"}}};
  REQUIRE(io::save(model, path));
  const std::string saved = io::to_text(model);

  model.parameters.push_back({.name = "hp"});
  CHECK(brief(io::save(model, path).diagnostics()) ==
        "3:32: not saved, since it would not load: duplicate key 'hp'");
  CHECK_FALSE(io::save({.meta = std::numeric_limits<double>::quiet_NaN()}, path));
  CHECK_FALSE(io::save({.parameters = {{.name = "caf\xE9"}}}, path));
  CHECK(must(io::read_file(path)) == saved);
  CHECK(std::distance(fs::directory_iterator(folder / "."), fs::directory_iterator()) == 1);
}

#ifndef _WIN32
TEST_CASE("writing replaces the file at the end of a link, and keeps its permissions") {
  const ScratchFolder folder;
  const std::string real = folder.write("real", "old");
  const fs::perms permissions = fs::perms::owner_all | fs::perms::group_read;
  fs::permissions(real, permissions);
  fs::create_hard_link(real, folder / "reader");
  fs::create_symlink("real", folder / "link");
  fs::create_symlink("future", folder / "dangling");

  folder.write("link", "new");
  folder.write("dangling", "made");
  CHECK(fs::is_symlink(folder / "link"));
  CHECK(must(io::read_file(real)) == "new");
  CHECK(fs::status(real).permissions() == permissions);
  CHECK(must(io::read_file(folder / "future")) == "made");
  // The old file was never written to, so whoever was reading it saw it whole.
  CHECK(must(io::read_file(folder / "reader")) == "old");
}
#endif

}  // namespace
}  // namespace flinch::test
