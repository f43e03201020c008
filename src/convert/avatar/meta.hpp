#pragma once

#include "convert/avatar/figure.hpp"

namespace unprefab {

/// Throws Error for a `--license` that names nothing known, or a `--thumbnail` that is no image.
void check_meta_options(const AvatarOptions& options);

/// What the options say; else what UniVRM's components do; else the root's name and its package's preview.
void read_meta(Figure& figure, const Part& body);

} // namespace unprefab
