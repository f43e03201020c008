#pragma once

#include "base/report.hpp"
#include "scene/scene.hpp"

#include <map>
#include <set>

namespace unprefab {

/// What an output adds to the files about its whole run: by kind, a set of rows. They are recorded with the output, so
/// a run that keeps it has them too.
using SideProducts = std::map<std::string, std::set<std::string>>;

void merge(SideProducts& all, SideProducts more);

/// Adds the rows of materials.json for the scene's materials of `--custom-shader`.
void add_custom_materials(const Scene& scene, SideProducts& products);

/// The content of materials.json. It warns of a name among `shaders` that no material had.
std::string custom_materials_json(const SideProducts& products, std::span<const std::string> shaders, Report& report);

} // namespace unprefab
