#pragma once

#include "convert/context.hpp"

namespace unprefab {

/// A portable path, with no extension, for a file that is made of an object and is to keep its name from run to run:
/// "Assets/Wood" for Assets/Wood.mat, "Assets/Tree/Trunk" for a mesh of Assets/Tree.fbx. Built objects have no path, so
/// they lie in `folder`.
std::string path_after_source(Context& context, ObjectKey key, std::string_view name, std::string_view folder);

/// Editors skip the files and folders whose name starts with a dot.
std::string without_leading_dots(std::string path);

} // namespace unprefab
