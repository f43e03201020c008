#pragma once

#include "assets/prefab/parsed_file.hpp"

namespace unprefab {

/// Undoes Optimize Game Objects, which leaves a character only its meshes and exposed bones, all directly below the
/// Animator. Adds the other objects of the Avatar's skeleton, puts those back where they belong, and gives each skinned
/// mesh its bones. What cannot be restored is reported.
void restore_optimized_rigs(const Library& library, ParsedFile& parsed);

} // namespace unprefab
