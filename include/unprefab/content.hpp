#pragma once

#include "unprefab/unprefab.hpp"

#include <memory>

namespace unprefab {

/// Inputs that stay open, so that their objects can be read one by one, from any thread. An image file of a project
/// counts as one Texture2D, whose fields are its import settings. `Inputs::select` chooses objects as for `dump`.
class UNPREFAB_API Content {
public:
    explicit Content(const Inputs& inputs);
    ~Content();

    /// What has gone wrong so far in the inputs themselves.
    Outcome outcome() const;
    size_t object_count() const;

    // Each calls `use` once, or returns the error.
    Outcome read_object(size_t index, const std::function<void(const unprefab_object&)>& use) const;
    /// As JSON, in the form that `dump` prints.
    Outcome read_fields(size_t index, const Print& use) const;
    Outcome read_texture(size_t index, const std::function<void(const unprefab_image&)>& use) const;
    /// In the space of `convert` with its default options.
    Outcome read_mesh(size_t index, const std::function<void(const unprefab_mesh&)>& use) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace unprefab
