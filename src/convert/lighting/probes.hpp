#pragma once

#include "convert/context.hpp"
#include "scene/lighting.hpp"

namespace unprefab {

/// Unity's SphericalHarmonicsL2 as nine RGB coefficients of radiance, in the usual real basis and the output's axes.
Harmonics harmonics_of(Value saved, const Mirror& mirror);

/// Writes a LightProbes object to a side file; null if it has no probes. Throws Error.
AttachmentPtr attach_light_probes(Context& context, ObjectKey probes, std::string_view name);

} // namespace unprefab
