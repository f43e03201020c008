#pragma once

#include "assets/library.hpp"

#include <string>

namespace unprefab {

/// An OBJ file and its MTL files in UTF-8, with names masked where ufbx would cut them: at a space after a map's
/// options, and at a `#`.
struct ObjText {
    Bytes geometry;
    std::string materials;
    /// As NameEncoding::Decoded::is_escaped, of any line.
    bool has_escaped_names = false;
};

/// What is wrong with the MTL files goes to `report`.
ObjText read_obj_text(const Library& library, const Asset& model, const Bytes& obj, Report& report);

std::string unmasked(std::string_view name);

} // namespace unprefab
