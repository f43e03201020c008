#pragma once

#include "base/codes.hpp"

#include <fmt/core.h>

#include <stdexcept>
#include <string>

namespace unprefab {

/// The one thing that bad input throws. The message gives the place ("offset 40: ", "line 7: "), the cause and,
/// where there is one, the way out. Whoever knows the file's name adds it with `in_file`.
class Error : public std::runtime_error {
public:
    Error(Code code, const std::string& message, std::string file = {})
        : std::runtime_error(message), code_(code), file_(std::move(file)) {}

    Code code() const { return code_; }
    const std::string& file() const { return file_; }

private:
    Code code_;
    std::string file_;
};

/// A write that failed for lack of room, so that further ones would too.
class DiskFull : public Error {
public:
    explicit DiskFull(const std::string& message) : Error(Code::write_failed, message) {}
};

/// A file that an output needs could not be written. It is no Error, so that no converter carries on without the file.
struct OutputFailure : std::runtime_error {
    explicit OutputFailure(const Error& error) : std::runtime_error(error.what()), cause(error) {}

    Error cause;
};

[[noreturn]] void throw_formatted(Code code, fmt::string_view format, fmt::format_args arguments);

template <class... Arguments>
[[noreturn]] void fail(Code code, fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    throw_formatted(code, format, fmt::make_format_args(arguments...));
}

/// Runs `work`, and names `file` in any Error from it that names none yet.
template <class Work>
decltype(auto) in_file(std::string_view file, Work&& work) {
    try {
        return work();
    } catch (const Error& error) {
        if (!error.file().empty()) throw;
        throw Error(error.code(), error.what(), std::string(file));
    }
}

} // namespace unprefab
