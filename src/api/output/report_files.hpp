#pragma once

#include "base/report.hpp"

namespace unprefab {

std::string report_json(const Report::Contents& report);

/// A page that needs no other file.
std::string report_html(const Report::Contents& report);

} // namespace unprefab
