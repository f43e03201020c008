#pragma once

#include "assets/library.hpp"

namespace unprefab {

/// The text of a .shader file, with the project's own files that it includes in place. Those of Unity and of packages
/// stay out: they hold every feature, whichever the shader uses. Throws Error.
std::string shader_with_includes(const Library& library, const Asset& shader);

} // namespace unprefab
