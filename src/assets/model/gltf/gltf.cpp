#include "assets/model/gltf/gltf.hpp"

#include "assets/model/gltf/parts.hpp"
#include "base/text.hpp"

#include <algorithm>

namespace unprefab {
namespace gltf_import {
namespace {

/// VRM 1.0 names the thumb's bones one step nearer to the wrist than Unity does.
std::string unity_bone_name(std::string name) {
    constexpr std::pair<std::string_view, std::string_view> thumb[] = {{"ThumbMetacarpal", "ThumbProximal"},
                                                                       {"ThumbProximal", "ThumbIntermediate"}};
    for (const auto& [vrm, unity] : thumb)
        if (name.ends_with(vrm)) return name.replace(name.size() - vrm.size(), vrm.size(), unity);
    return name;
}

void read_human_bones(const File& file, ScriptedImport& scripted) {
    for (const Value& bone : file["extensions"]["VRMC_vrm"]["humanoid"]["humanBones"].children())
        if (bone["node"].integer(-1) >= 0)
            scripted.human_bones[unity_bone_name(std::string(bone.key()))] = file.index_in("nodes", bone["node"]);
    for (const Value bone : file["extensions"]["VRM"]["humanoid"]["humanBones"])
        if (bone["node"].integer(-1) >= 0)
            scripted.human_bones[std::string(bone["bone"].text())] = file.index_in("nodes", bone["node"]);
}

bool negates_z(const File& file, const Importer& importer) {
    constexpr int64_t reverse_x = 2;
    if (importer.package == Package::uni_vrm) return !file["extensions"]["VRMC_vrm"];
    return importer.package == Package::uni_gltf &&
           importer.settings["m_reverseAxis"].or_else(importer.settings["reverseAxis"]).integer() != reverse_x;
}

void report_unread_parts(const File& file) {
    constexpr std::string_view read[] = {"KHR_lights_punctual",
                                         "KHR_materials_emissive_strength",
                                         "KHR_materials_pbrSpecularGlossiness",
                                         "KHR_materials_unlit",
                                         "KHR_mesh_quantization",
                                         "KHR_texture_transform",
                                         "VRMC_materials_hdr_emissiveMultiplier",
                                         "VRMC_materials_mtoon"};
    for (const Value extension : file["extensionsUsed"]) {
        const std::string_view name = extension.text();
        if (name == "VRM" || name == "VRMC_vrm")
            file.warn(Code::not_converted, {}, "a VRM's own expressions, gaze, springs and licence are not read");
        else if (std::ranges::count(read, name) == 0)
            file.warn(Code::not_converted, {}, fmt::format("the glTF extension {} is not read", name));
    }
    if (file["scenes"].size() > 1) file.warn(Code::not_converted, {}, "of its scenes, only the default one is read");
}

} // namespace
} // namespace gltf_import

bool is_gltf_name(std::string_view file_name) {
    const std::string extension = extension_of(file_name);
    return extension == ".glb" || extension == ".gltf" || extension == ".vrm";
}

bool is_gltf(ByteSpan head, std::string_view file_name) {
    const std::string_view text = as_text(head);
    const std::string_view json = without_bom(text);
    const size_t first = json.find_first_not_of(" \t\r\n");
    return is_gltf_name(file_name) && (text.starts_with("glTF") || (first < json.size() && json[first] == '{'));
}

ImportedScene read_gltf(const ModelRequest& request) {
    using namespace gltf_import;
    gltf_import::File file(request);
    Importer importer(file);
    const auto arrays = std::make_shared<ArrayOwner>();
    ImportedScene scene{.owner = arrays};
    ScriptedImport& scripted = scene.scripted.emplace();
    scripted.negates_z = negates_z(file, importer);
    if (importer.package == Package::uni_vrm) read_human_bones(file, scripted);

    Reading reading{file, importer, *arrays, scene};
    read_nodes(reading);
    name_takes(reading);
    gltf_import::read_materials(reading);
    read_meshes(reading);
    add_cameras_and_lights(reading);
    choose_root(reading);
    if (request.wants_animation)
        gltf_import::read_takes(reading);
    else
        scene.takes.clear();
    report_unread_parts(file);
    return scene;
}

} // namespace unprefab
