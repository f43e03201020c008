#pragma once

#include "convert/context.hpp"
#include "scene/scene.hpp"

namespace unprefab {

/// A scene that a destination is reducing to what its format can say.
struct Lowering {
    Context& context;
    /// Of the root, for the report.
    std::string_view source;
    Scene& scene;
    /// The root's, which leads to the settings of its project. It is set for a destination's passes.
    const Asset* asset = nullptr;

    /// A report line about a node's GameObject, or about the root as a whole for no_node.
    void report(Level level, Code code, NodeIndex node, std::string message) const;
    void warn(Code code, NodeIndex node, std::string message) const {
        report(Level::warning, code, node, std::move(message));
    }
    void inform(Code code, NodeIndex node, std::string message) const {
        report(Level::info, code, node, std::move(message));
    }
};

} // namespace unprefab
