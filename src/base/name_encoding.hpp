#pragma once

#include "base/report.hpp"

#include <string>
#include <string_view>

namespace unprefab {

/// The encoding of names that are not Unicode, which only the user can know.
class NameEncoding {
public:
    struct Decoded {
        std::string text;
        /// The encoding is unknown or does not fit, so bytes are written as `%XX`. Different names stay different.
        bool is_escaped = false;
    };

    NameEncoding() = default;
    /// By a name that iconv knows; the empty one means that it is unknown. Throws Error for any other.
    explicit NameEncoding(const std::string& name);

    /// To UTF-8.
    Decoded decode(std::string_view bytes) const;
    /// The same, with a warning about `file` if the result is escaped.
    std::string decode(std::string_view bytes, Report& report, std::string_view file) const;
    void warn_of_escaped_name(Report& report, Subject subject) const;

private:
    std::string name_;
};

} // namespace unprefab
