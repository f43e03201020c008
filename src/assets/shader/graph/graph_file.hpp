#pragma once

#include "formats/arena.hpp"

#include <map>

namespace unprefab {

/// A .shadergraph or .shadersubgraph file, from before or after the master nodes gave way to blocks in Unity 2020.2.
class GraphFile {
public:
    struct Item {
        /// The object's class, without the namespace.
        std::string_view type;
        Value fields;
    };
    struct Node : Item {
        std::vector<Item> inputs;
        std::vector<Item> outputs;
        /// The id of the property or keyword that it stands for, if it does.
        std::string_view variable;
    };
    /// A node's id, and the id of one of its slots.
    using Socket = std::pair<std::string_view, int64_t>;

    /// Throws Error.
    explicit GraphFile(std::string_view text);

    /// The folder of the shader menu that it is listed in.
    std::string_view menu_path;
    /// All by their ids.
    std::map<std::string_view, Node> nodes;
    /// Properties and keywords.
    std::map<std::string_view, Item> variables;
    /// The output that feeds each connected input.
    std::map<Socket, Socket> edges;
    /// The render pipelines that it is made for, and their kinds of material.
    std::vector<Item> targets;

private:
    void read_objects(std::span<const Value> documents);
    void read_legacy(Value graph);
    Item unpack(Value packed);

    Arena arena_;
};

} // namespace unprefab
