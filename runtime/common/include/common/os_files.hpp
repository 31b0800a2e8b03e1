// The calls on files that differ between POSIX and Windows. This also declares `close`, `dup` and
// `isatty`, which do not.
#pragma once

#if defined(_WIN32)
#include <io.h>
#else
#include <unistd.h>
#endif

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <span>
#include <string>

namespace cellstep {

/// Throws `errno` as a `Failure`: "cannot write: No space left on device".
[[noreturn]] void fail_to(const char* verb);

/// The path that a host's string names. On Windows the string must be UTF-8, or this throws a
/// `Failure`.
[[nodiscard]] std::filesystem::path path_from(const std::string& name);
/// The reverse, for messages.
[[nodiscard]] std::string string_from(const std::filesystem::path& path);

/// A stream of a file's bytes, which no child process inherits. Null, with `errno`, on a failure.
[[nodiscard]] std::FILE* open_to_read(const std::filesystem::path& path);
/// `stdin`, with no translation of line ends.
[[nodiscard]] std::FILE* binary_stdin();

/// Reads at an offset, as `pread` does. Any number of threads may do so at once.
[[nodiscard]] std::ptrdiff_t read_at(std::FILE* file, std::uint64_t offset,
                                     std::span<std::uint8_t> bytes);

}  // namespace cellstep
