#pragma once

#include "convert/extract/types.hpp"

namespace unprefab {

/// All takes of a model are read in one go, so they share a task.
ObjectKey input_of_animation(Context& context, ObjectKey clip);
/// As JSON: its curves in Unity's space, the frames of what it swaps, and its events.
void write_animation(ExtractTask& task, const ExtractItem& item);

} // namespace unprefab
