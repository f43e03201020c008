#pragma once

#include "unprefab/unprefab.hpp"

#include <memory>
#include <utility>

namespace unprefab {

/// Inputs that stay open to be browsed, from any thread. Its entries are numbered: first the roots, then the assets.
class UNPREFAB_API Gallery {
public:
    explicit Gallery(const Inputs& inputs);
    ~Gallery();

    /// What has gone wrong in opening the inputs.
    Outcome outcome() const;

    // Both are JSON arrays of {kind, name, source, holder, handle, size}. A root that `convert` would not write unasked
    // also has `is_part`.
    std::string roots() const;
    /// Meshes, textures, sprites, sounds, clips and script data. The first call reads their names.
    std::string assets() const;

    /// Writes what shows one entry into a folder. The first of the Outcome's files is the one to open.
    Outcome preview(size_t entry, bool is_thumbnail, const std::string& folder) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// Options by their names on the command line, without the dashes. A flag has the value "true".
using NamedOptions = std::vector<std::pair<std::string, std::string>>;

/// Converts what the options `select`, and extracts what they name as `asset`, into one folder. With neither, it
/// converts everything. Options that name a file are refused, so they may come from a browser.
UNPREFAB_API Outcome take_out(const Inputs& inputs, const NamedOptions& options, const std::string& output,
                              const Progress& progress = {});

} // namespace unprefab
