#include "io/file/replace.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <chrono>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <sys/file.h>
#include <unistd.h>
#endif

#include "io/file/descriptor.hpp"

namespace flinch::io {
namespace {

namespace fs = std::filesystem;
using Cause = std::optional<std::string>;

fs::path draft_name(unsigned number) { return ".flinch-" + std::to_string(number) + ".tmp"; }

bool is_draft(const fs::path& path) {
  constexpr std::u8string_view prefix = u8".flinch-";
  const std::u8string name = path.filename().u8string();
  if (!name.starts_with(prefix)) return false;
  const std::size_t end = std::min(name.find_first_not_of(u8"0123456789", prefix.size()), name.size());
  return end > prefix.size() && name.substr(end) == u8".tmp";
}

#ifdef _WIN32

bool claim(const Descriptor& /*draft*/, const fs::path& /*path*/) { return true; }

/// A draft is closed before it is renamed, so only its age shows that nobody will come back for it.
void remove_if_abandoned(const fs::path& other, const fs::path& own) {
  std::error_code error;
  const fs::file_time_type written = fs::last_write_time(other, error);
  if (error) return;
  const fs::file_time_type now = fs::last_write_time(own, error);
  if (!error && written < now - std::chrono::minutes(1)) fs::remove(other, error);
}

Cause inherit(const Descriptor& /*draft*/, const fs::path& /*target*/) { return {}; }

Cause publish(Descriptor& draft, const fs::path& path, const fs::path& target) {
  if (const std::error_code error = draft.close()) return error.message();
  if (MoveFileExW(path.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) != 0)
    return {};
  return std::system_category().message(static_cast<int>(GetLastError()));
}

Cause sync_folder(const fs::path& /*folder*/) { return {}; }

#else

/// Whether `path` still leads to this open file.
bool is_at(const Descriptor& file, const fs::path& path) {
  struct stat opened {};
  struct stat named {};
  return ::fstat(file.number(), &opened) == 0 && ::lstat(path.c_str(), &named) == 0 &&
         opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/// A draft is locked for as long as its writer lives. False if it was taken for abandoned before it was
/// locked. On a file system with no locks, none is ever taken for abandoned.
bool claim(const Descriptor& draft, const fs::path& path) {
  if (::flock(draft.number(), LOCK_EX | LOCK_NB) != 0) return errno != EWOULDBLOCK;
  return is_at(draft, path);
}

void remove_if_abandoned(const fs::path& other, const fs::path& /*own*/) {
  const Descriptor draft(other, O_WRONLY | O_NOFOLLOW | O_NONBLOCK);
  if (draft && ::flock(draft.number(), LOCK_EX | LOCK_NB) == 0 && is_at(draft, other))
    ::unlink(other.c_str());
}

/// Gives the draft the target's owner, group and permissions.
Cause inherit(const Descriptor& draft, const fs::path& target) {
  struct stat old {};
  struct stat made {};
  if (::stat(target.c_str(), &old) != 0 || ::fstat(draft.number(), &made) != 0) return last_error().message();
  if ((old.st_uid != made.st_uid || old.st_gid != made.st_gid) &&
      ::fchown(draft.number(), old.st_uid, old.st_gid) != 0) {
    return old.st_uid != made.st_uid ? "it belongs to another user"
                                     : "it belongs to a group that you are not in";
  }
  // A rename asks only for the folder's permission.
  if (::access(target.c_str(), W_OK) != 0) return last_error().message();
  ::fchmod(draft.number(), old.st_mode & 07777U);  // Not every file system has permissions.
  return {};
}

/// The draft stays open, and so locked, until it has its new name.
Cause publish(Descriptor& /*draft*/, const fs::path& path, const fs::path& target) {
  return ::rename(path.c_str(), target.c_str()) == 0 ? Cause() : last_error().message();
}

Cause sync_folder(const fs::path& folder) {
  const Descriptor opened(folder, O_RDONLY | O_DIRECTORY);
  const std::error_code error = opened ? opened.sync() : last_error();
  // Some network file systems have no such call for folders, and commit a rename as it is made.
  if (!error || error == std::errc::invalid_argument) return {};
  return "it is in place, but its folder could not be synced: " + error.message();
}

#endif

void remove_abandoned_drafts(const fs::path& own) {
  std::error_code error;
  for (fs::directory_iterator entry(own.parent_path(), error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    if (is_draft(entry->path()) && entry->path() != own) remove_if_abandoned(entry->path(), own);
  }
}

Cause fill(const Descriptor& draft, std::string_view bytes) {
  std::error_code error = write_all(draft.number(), bytes);
  if (!error) error = draft.sync();
  return error ? error.message() : Cause();
}

}  // namespace

std::optional<std::string> replace_file(const fs::path& target, std::string_view bytes) {
  const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
  std::error_code ignored;
  const bool exists = fs::exists(target, ignored);
  for (unsigned number = 0;; ++number) {
    const fs::path path = folder / draft_name(number);
    // Private until it has the old file's permissions.
    Descriptor draft(path, O_WRONLY | O_CREAT | O_EXCL, exists ? 0600 : 0666);
    if (!draft && errno != EEXIST) return last_error().message();
    if (!draft || !claim(draft, path)) continue;
    remove_abandoned_drafts(path);

    Cause cause = exists ? inherit(draft, target) : Cause();
    if (!cause) cause = fill(draft, bytes);
    if (!cause) cause = publish(draft, path, target);
    if (!cause) return sync_folder(folder);
#ifdef _WIN32
    draft.close();  // An open file cannot be removed.
#endif
    fs::remove(path, ignored);
    return cause;
  }
}

}  // namespace flinch::io
