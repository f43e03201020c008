#pragma once

#include "assets/shader/code/stages.hpp"
#include "assets/shader/graph/shader_graph.hpp"

namespace unprefab {

/// Follows the edges of one use of a graph or sub-graph back from a slot. Most nodes are functions of
/// data/shading/nodes.hlsl. All may throw Error, past the limits.
class GraphWalker {
public:
    /// What a graph has in common with its sub-graphs.
    struct Shared {
        Shared(const ShaderGraph& graph, const ShaderVariant& variant);

        const ShaderGraph& graph;
        const ShaderVariant& variant;
        /// The graph's own file comes first, and then the bodies of Custom Function nodes.
        std::deque<hlsl::SourceFile> sources;
        /// Names that operands point to.
        std::set<std::string> names;
        std::set<std::string> included;
        hlsl::Preprocessor preprocessor;
        hlsl::Program program;
        PassRunner runner;
        int depth = 0;
    };

    /// `arguments` are those of a sub-graph, by the ids of its properties.
    GraphWalker(Shared& shared, const GraphFile& file, std::map<std::string_view, hlsl::Operand> arguments = {});

    hlsl::Operand input(std::string_view node_id, const GraphFile::Item& slot);

private:
    using Operand = hlsl::Operand;
    using Operands = std::vector<Operand>;
    using Node = GraphFile::Node;

    // graph_walker.cpp
    const GraphFile::Socket* source_of(std::string_view node_id, const GraphFile::Item& slot) const;
    Operand output(const GraphFile::Socket& socket);
    Operands inputs_of(std::string_view id, const Node& node);
    Operand unconnected(const GraphFile::Item& slot);
    Operand widened(const Operand& value, int width);
    Operand color(Vec4 saved, bool is_hdr);
    Operand fixed_texture(Value saved);
    Operand gradient(Value saved);
    Operand matrix(Value saved);

    // graph_nodes.cpp
    Operands evaluate(std::string_view id, const Node& node);
    std::optional<Operand> own_node(const Node& node, const Operands& inputs);
    Operands call_rule(const hlsl::Function& rule, const Node& node, const Operands& inputs);
    Operand property(std::string_view id);
    Operand keyword_choice(Value keyword, const Operands& inputs);
    Operand swizzle(Value fields, const Operand& value);
    Operands sub_graph(const Node& node, const Operands& inputs);
    Operands custom_function(const Node& node, Operands inputs);
    void add_code(const std::string& name, std::string text);
    Operands passed_over(const Node& node, const Operands& inputs, std::string why);

    Shared& shared_;
    hlsl::Algebra& algebra_;
    const GraphFile& file_;
    std::map<std::string_view, Operand> arguments_;
    /// Empty while a node is being worked out, which ends a circle.
    std::map<std::string_view, Operands> outputs_;
};

/// Of a slot's type; 0 for one that follows what it is connected to, or holds no numbers.
int slot_width(std::string_view type);

} // namespace unprefab
