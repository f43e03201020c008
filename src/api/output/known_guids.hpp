#pragma once

#include "base/report.hpp"

namespace unprefab {

/// Adds to the entries about missing assets what each is, where its GUID is one of a widely used package.
Report::Contents with_known_guids_named(Report::Contents report);

} // namespace unprefab
