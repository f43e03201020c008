#pragma once

#include "assets/shader/code/shader_code.hpp"
#include "assets/shader/graph/graph_file.hpp"

#include <memory>

namespace unprefab {

/// A .shadergraph with its sub-graphs, which can be read into a material graph. Any thread may use it.
class ShaderGraph {
public:
    /// How it gets at other files. Each may be null.
    struct Files {
        /// The path of the asset with a GUID; empty if no input holds it.
        std::function<std::string(const Guid&)> path_of;
        std::function<std::string(const Guid&)> text_of;
        hlsl::FindInclude find_include;
    };

    /// Throws Error.
    ShaderGraph(std::string path, std::string_view text, Files files);

    /// Its surface settings are among the properties, under the names that the pipeline gives them.
    const Shader& shader() const { return shader_; }
    /// The surface's `clip` counts only if those settings say so. Throws Error for a graph that is past a limit.
    shading::Surface read(const ShaderVariant& variant) const;

private:
    friend class GraphWalker;

    void declare_assets_of(const GraphFile& file, int depth);

    std::string path_;
    Files files_;
    GraphFile file_;
    /// Null for one that no input holds.
    std::map<Guid, std::unique_ptr<GraphFile>> sub_graphs_;
    Shader shader_;
};

} // namespace unprefab
