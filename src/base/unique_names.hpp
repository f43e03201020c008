#pragma once

#include <fmt/core.h>
#include <map>
#include <set>
#include <string>

namespace unprefab {

/// Adds " 2", " 3" and so on to names that were given before.
class UniqueNames {
public:
    std::string add(const std::string& wanted) {
        std::string name = wanted;
        while (!given_.insert(name).second) name = fmt::format("{} {}", wanted, ++repeats_[wanted] + 1);
        return name;
    }

private:
    std::set<std::string> given_;
    std::map<std::string, size_t> repeats_;
};

} // namespace unprefab
