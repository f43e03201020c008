#pragma once

#include "storage/volume.hpp"

namespace unprefab {

struct StorageState;

/// The data file of a WebGL build of Unity 5.0 to 5.3 has no table; `fileloader.js` beside it tells where its files
/// lie. Each such data file in the sorted `volume` is replaced by those files, below a folder of its name.
void open_loaded_web_data(StorageState& state, Volume& volume);

} // namespace unprefab
