#include "destinations/destination.hpp"

#include "destinations/entities/entities.hpp"
#include "destinations/gltf/drawings.hpp"
#include "destinations/gltf/gltf.hpp"
#include "destinations/gltf/losses.hpp"
#include "destinations/gltf/mesh_materials.hpp"
#include "destinations/godot/godot.hpp"
#include "destinations/vrm/vrm.hpp"

namespace unprefab {

std::span<const Destination> destinations() {
    using Format = ConvertOptions::Format;
    static const Destination table[] = {
        {Format::glb,
         "glb",
         ".glb",
         nullptr,
         {drop_area_lights, lower_drawings, report_gltf_losses, fit_materials_to_meshes, instance_repeated_meshes},
         write_gltf_output},
        {Format::gltf,
         "gltf",
         ".gltf",
         nullptr,
         {drop_area_lights, lower_drawings, report_gltf_losses, fit_materials_to_meshes, instance_repeated_meshes},
         write_gltf_output},
        {Format::entities,
         "entities",
         ".json",
         entity_settings,
         {drop_area_lights, lower_drawings, report_gltf_losses, fit_materials_to_meshes, instance_repeated_meshes},
         write_entities},
        {Format::vrm,
         "vrm",
         ".vrm",
         vrm_settings,
         {drop_area_lights, lower_drawings, report_gltf_losses, fit_materials_to_meshes, lower_for_vrm},
         write_vrm_output},
        {Format::vrm0,
         "vrm0",
         ".vrm",
         vrm0_settings,
         {drop_area_lights, lower_drawings, report_gltf_losses, fit_materials_to_meshes, lower_for_vrm0},
         write_vrm0_output},
        {Format::godot, "godot", ".tscn", godot_settings, {}, nullptr, godot_writer},
    };
    return table;
}

const Destination& destination_of(ConvertOptions::Format format) {
    const auto index = static_cast<size_t>(format);
    if (index >= destinations().size()) fail(Code::wrong_option, "there is no format with the number {}", index);
    return destinations()[index];
}

} // namespace unprefab
