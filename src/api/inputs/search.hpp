#pragma once

#include "assets/roots.hpp"
#include "unprefab/unprefab.hpp"

namespace unprefab {

/// A file of a project, or an object in any file.
struct FoundThing {
    /// Its id is 0 for a file.
    ObjectKey key;
    /// An object's class, or a file's extension.
    std::string class_name;
    std::string name;
    /// The name that its bundle gives it; often empty.
    std::string container;
    uint64_t size = 0;
};

struct SearchResult {
    std::vector<Root> roots;
    std::vector<FoundThing> things;
};

/// What both the patterns and the filter let through. Finding nothing is an error in the report.
SearchResult search_inputs(const Library& library, std::span<const Root> roots, std::span<const std::string> patterns,
                           const ListFilter& filter);

/// The bundle that a built file lies in; else the asset's own path.
std::string_view holder_of(const Asset& asset);

} // namespace unprefab
