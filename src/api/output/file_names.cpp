#include "api/output/file_names.hpp"

#include "base/hash.hpp"
#include "base/text.hpp"
#include "storage/portable_path.hpp"

#include <fmt/core.h>

#include <array>
#include <unordered_set>

namespace unprefab {

std::vector<std::string> assign_file_names(std::span<const WantedName> wanted) {
    std::unordered_set<std::string> taken{"manifest.json", "materials.json", "report.json", "report.html"};
    std::vector<std::string> names;
    for (const WantedName& one : wanted) {
        std::string name = portable_path(one.stem + one.extension);
        for (uint64_t hash = hash64(as_bytes(one.identity)); !taken.insert(lower_case(name)).second; ++hash)
            name = portable_path(fmt::format("{}-{:08x}{}", one.stem, static_cast<uint32_t>(hash), one.extension));
        names.push_back(std::move(name));
    }
    return names;
}

std::string first_free_name(const std::string& wanted, const std::function<bool(const std::string&)>& is_free) {
    const size_t dot = wanted.size() - extension_of(wanted).size();
    std::string name = wanted;
    for (uint64_t hash = hash64(as_bytes(wanted)); !is_free(name); ++hash)
        name = fmt::format("{}-{:08x}{}", wanted.substr(0, dot), static_cast<uint32_t>(hash), wanted.substr(dot));
    return name;
}

std::string without_suffixes(std::string path) {
    std::array<uint8_t, sizeof(uint32_t)> hash{};
    constexpr size_t digits = 2 * sizeof hash;
    for (size_t end = path.size() - extension_of(path).size();
         end > digits && path[end - digits - 1] == '-' && parse_hex(path.substr(end - digits, digits), hash);) {
        end -= digits + 1;
        path.erase(end, digits + 1);
    }
    return path;
}

} // namespace unprefab
