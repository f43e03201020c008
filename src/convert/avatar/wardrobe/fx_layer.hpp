#pragma once

#include "assets/animation/controller.hpp"
#include "convert/avatar/options.hpp"
#include "convert/avatar/wardrobe/look.hpp"

namespace unprefab {

/// Runs a controller as VRChat runs an avatar's FX layer, to where it comes to rest. Copies run apart.
class FxLayer {
public:
    /// Its clips' paths start at `base`. Throws Error.
    FxLayer(const Stage& stage, ObjectKey controller, Spot base);

    const Controller& controller() const { return *controller_; }

    /// Follows transitions for as long as any holds. The parameter drivers of the states on the way change
    /// `parameters`, but for those in `fixed`.
    void settle(Parameters& parameters, const Parameters& fixed);

    void play(const Parameters& parameters, Look& look) const;

private:
    /// Absent for a state of a build.
    Object state_object(size_t layer, size_t state) const;
    void drive_parameters(size_t layer, size_t state, Parameters& parameters, const Parameters& fixed) const;

    const Stage* stage_;
    std::shared_ptr<const Controller> controller_;
    Spot base_;
    /// For each layer, an index into its states; nothing before it has started.
    std::vector<std::optional<size_t>> states_;
};

} // namespace unprefab
