#pragma once

#include "assets/roots.hpp"
#include "destinations/lowering.hpp"
#include "destinations/side_products.hpp"
#include "storage/output_folder.hpp"

#include <functional>
#include <memory>

namespace unprefab {

/// A run, as a format sees it whose files refer to each other and are there to be edited.
struct LinkedRun {
    struct Output {
        Root root;
        std::string file;
    };

    Context& context;
    /// A file that the user has edited stays, unless --force is given.
    const OutputFolder& folder;
    /// For files that belong to the user's program once they are there, so that the ledger does not list them.
    const OutputFolder& unguarded_folder;
    std::vector<Output> outputs;
    /// Converts an output. A project's prefab or model may be asked for at any time, and any other only while it is
    /// being written. Throws Error.
    std::function<Scene(size_t output)> scene_of;
    /// The wanted path of a shared file, or another if that is the user's or another input's.
    std::function<std::string(const std::string& wanted)> free_name;
};

/// Whether other outputs can hold instances of it.
inline bool can_be_instanced(const Root& root) {
    return root.kind != RootKind::scene && !root.key.asset->is_built && !root.is_mesh && !root.part;
}

class LinkedWriter {
public:
    virtual ~LinkedWriter() = default;
    /// From any thread. Throws Error.
    virtual SideProducts write(size_t output) = 0;
    /// Writes what belongs to the whole run. Throws Error.
    virtual void finish() = 0;
};

} // namespace unprefab
