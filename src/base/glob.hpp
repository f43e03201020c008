#pragma once

#include <string_view>

namespace unprefab {

/// As a shell does, with `*`, `?` and `[a-z]`, but `*` matches slashes too and names are compared by their match_key.
bool matches_glob(std::string_view pattern, std::string_view text);

} // namespace unprefab
