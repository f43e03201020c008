#pragma once

#include "assets/library.hpp"
#include "assets/shader/hlsl/preprocessor.hpp"
#include "base/once.hpp"

namespace unprefab {

/// The text of a .shader file, with the project's own files that it includes in place. Those of Unity and of packages
/// stay out: they hold every feature, whichever the shader uses. Throws Error.
std::string shader_with_includes(const Library& library, const Asset& shader);

/// The files that shaders include, each read once. Any thread may use it.
class IncludeFiles {
public:
    /// Finds them among the inputs, and nowhere else. What it returns may throw Error.
    hlsl::FindInclude finder(const Library& library, const Asset& shader);

private:
    OnceMap<const Asset*, std::unique_ptr<const hlsl::SourceFile>> files_;
};

} // namespace unprefab
