#pragma once

#include "assets/asset.hpp"

#include <map>
#include <unordered_map>

namespace unprefab {

/// Finds assets by GUID or by name. Where several fit, the one nearest to `near` wins, else the first.
class AssetIndex {
public:
    void add(const Asset& asset);
    /// From now on its GUID leads to the other assets that have it.
    void forget_guid(const Asset& asset);

    const Asset* by_guid(const Guid& guid, const Asset* near) const;
    const Asset* by_source(std::string_view source, const Asset* near) const;
    /// By the last part of `path` alone, which is how built files name each other.
    const Asset* by_file_name(std::string_view path, const Asset* near) const;
    std::span<const Asset* const> by_stem(std::string_view stem) const;

private:
    std::map<Guid, std::vector<const Asset*>> by_guid_;
    std::unordered_map<std::string, std::vector<const Asset*>> by_stem_;
    std::unordered_map<std::string, std::vector<const Asset*>> by_source_;
};

} // namespace unprefab
