#pragma once

#include "assets/model/gltf/file.hpp"

#include <set>

namespace unprefab::gltf_import {

/// The packages that import glTF into Unity. A file that none has imported counts as glTFast's, or as UniVRM's if it is
/// a VRM.
enum class Package { gltfast, unity_gltf, uni_gltf, uni_vrm };

/// What a package calls the things that it makes of one file.
class Importer {
public:
    explicit Importer(const File& file);

    /// Gives an object an identifier that no other has. `list` is where the file has it, such as "meshes".
    std::string identify(std::string_view list, std::string_view name);
    /// The name of an item of such a list, or the one that the package makes up for it.
    std::string name_of(std::string_view list, uint32_t index) const;

    /// The Unity weight at which a blend shape applies in full, where 1 stands for 100.
    double full_weight() const;

    const Value settings;
    const Package package;
    /// It makes a Mesh of each primitive that has vertices of its own, as glTFast did until 6.9.1.
    const bool splits_by_vertices;

private:
    const File& file_;
    /// Each with the last number that was added to it.
    std::map<std::string, int> identifiers_;
};

/// `name`, or if that is in `used`, `name_0`, `name_1` and so on.
std::string gltfast_unique(const std::string& name, std::map<std::string, int>& used);

} // namespace unprefab::gltf_import
