#include "base/glob.hpp"

#include "base/unicode.hpp"

#include <fnmatch.h>

namespace unprefab {

bool matches_glob(std::string_view pattern, std::string_view text) {
    if (pattern.find_first_of("*?[") == std::string_view::npos) return names_match(pattern, text);
    return fnmatch(match_key(pattern).c_str(), match_key(text).c_str(), 0) == 0;
}

} // namespace unprefab
