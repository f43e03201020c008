#pragma once

#include "assets/shader/hlsl/preprocessor.hpp"
#include "assets/shader/shader.hpp"
#include "base/shading/graph.hpp"

#include <tuple>

namespace unprefab {

/// What tells one variant of a shader from another.
struct ShaderVariant {
    hlsl::Keywords keywords;
    bool is_gamma_space = false;

    friend bool operator<(const ShaderVariant& a, const ShaderVariant& b) {
        return std::tie(a.keywords, a.is_gamma_space) < std::tie(b.keywords, b.is_gamma_space);
    }
};

/// A .shader file, whose passes can be read into material graphs. Any thread may use it.
class ShaderCode {
public:
    /// `path` is for notes, and for `find_include`. Throws Error.
    ShaderCode(const std::string& path, std::string_view text, hlsl::FindInclude find_include);

    const Shader& shader() const { return shader_; }
    /// One of its own that has a program. Throws Error for code that is past a limit, or lacks its main function.
    shading::Surface read(const ShaderPass& pass, const ShaderVariant& variant) const;

private:
    Shader shader_;
    hlsl::FindInclude find_include_;
    /// By their offsets in the text.
    std::map<size_t, hlsl::SourceFile> blocks_;
};

} // namespace unprefab
