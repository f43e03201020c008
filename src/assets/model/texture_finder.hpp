#pragma once

#include "assets/model/object_list.hpp"

namespace unprefab {

/// Finds the images that a model's materials name. Their paths are those of the artist's machine, so Unity goes by
/// the file name.
class TextureFinder {
public:
    explicit TextureFinder(const ImportContext& context) : context_(context) {}

    /// A reference to an image of the project, or else to the embedded one, which it adds to the model. Absent if
    /// there is neither, or no texture.
    Value find(const ImportedTexture& texture);

private:
    Value locate(const ImportedTexture& texture);
    const Asset* search(std::string_view file_name) const;

    const ImportContext& context_;
    std::map<std::string, Value> found_;
};

/// The reference that the .meta's externalObjects gives for a type and name. Absent if it gives none, or, with a
/// warning, one that no input holds.
Value find_remap(const ImportContext& context, std::string_view type, std::string_view name);

/// How many folders above the model's lies the folder `subfolder` that holds `asset`; SIZE_MAX if it is elsewhere.
size_t steps_up_to(const Asset& model, const Asset& asset, std::string_view subfolder);

} // namespace unprefab
