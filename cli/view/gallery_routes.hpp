#pragma once

#include "unprefab/gallery.hpp"

#include <optional>

namespace unprefab::cli {

/// Answers the browser's questions about inputs that have not been converted. Nothing that it writes outlasts an
/// answer.
class GalleryRoutes {
public:
    explicit GalleryRoutes(const Inputs& inputs) : inputs_(inputs), gallery_(inputs) {}

    const Gallery& gallery() const { return gallery_; }
    /// Tells the viewer the `name` of the inputs, the `formats`, and the `problems` in opening them.
    std::string description() const;
    /// Nothing for a path that is none of its own. Files come as a line of JSON that lists them, and then their bytes.
    std::optional<std::string> answer(std::string_view path, std::string_view query) const;

private:
    Inputs inputs_;
    Gallery gallery_;
};

} // namespace unprefab::cli
