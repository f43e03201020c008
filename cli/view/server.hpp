#pragma once

#include "gallery_routes.hpp"
#include "served_files.hpp"

#include <functional>

namespace unprefab::cli {

/// What is shown: one of the two.
struct Site {
    const ServedFiles* files = nullptr;
    const GalleryRoutes* gallery = nullptr;
};

/// Serves the viewer and the site on the loopback address, for as long as the program runs. Port 0 takes any that
/// is free. `on_ready` is told the address. Throws std::runtime_error if the port cannot be had.
[[noreturn]] void serve(Site site, int port, const std::function<void(const std::string&)>& on_ready);

} // namespace unprefab::cli
