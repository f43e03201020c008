#include "assets/model/gltf/importer.hpp"

#include "assets/model/gltf/gltf.hpp"
#include "base/text.hpp"
#include "formats/json_reader.hpp"

#include <algorithm>

namespace unprefab {
namespace gltf_import {
namespace {

/// By the GUID of the importer's script.
constexpr std::pair<std::string_view, Package> packages[] = {{"715df9372183c47e389bb6e19fbc3b52", Package::gltfast},
                                                             {"804e1ce4c496647cfa3f1a1134187c71", Package::unity_gltf},
                                                             {"cc45016b844e7624dae3aec10fb443ea", Package::uni_gltf},
                                                             {"aecd2106718f2444db3ca21345da2cef", Package::uni_gltf},
                                                             {"f66ead3390398f443aa127b741826ad9", Package::uni_vrm}};

Package package_of(const File& file, Value settings) {
    const std::string_view script = settings["script"]["guid"].text();
    for (const auto& [guid, package] : packages)
        if (guid == script) return package;
    if (!script.empty())
        file.warn(Code::approximated, {},
                  "its importer is not glTFast, UnityGLTF or UniVRM, so what refers to its parts may not find them");
    return extension_of(file.request.asset.source) == ".vrm" ? Package::uni_vrm : Package::gltfast;
}

/// The .meta does not give the package's version, but the project's list of packages does.
bool has_early_gltfast(const File& file, Value settings) {
    constexpr std::array<int64_t, 3> first_that_merges{6, 9, 1};
    if (settings["importSettings"] && !settings["instantiationSettings"]) return true;
    const Library& library = file.request.library;
    const Asset* manifest = library.find("Packages/manifest.json", &file.request.asset);
    if (!manifest) return false;
    bool is_early = false;
    Report().attempt(Level::info, {}, [&] {
        Arena arena;
        const Bytes text = library.contents(*manifest);
        const Value listed = read_json(without_bom(text.text()), arena)["dependencies"];
        std::vector<int64_t> version;
        for (const std::string_view part : split(listed["com.unity.cloud.gltfast"].text(), '.'))
            version.push_back(parse_integer(part).value_or(INT64_MAX));
        is_early = listed["com.atteneder.gltfast"] ||
                   (!version.empty() && std::ranges::lexicographical_compare(version, first_that_merges));
    });
    return is_early;
}

} // namespace

Importer::Importer(const File& file)
    : settings(file.request.library.importer(file.request.asset)), package(package_of(file, settings)),
      splits_by_vertices(package == Package::gltfast && has_early_gltfast(file, settings)), file_(file) {}

std::string gltfast_unique(const std::string& name, std::map<std::string, int>& used) {
    const auto [entry, is_new] = used.try_emplace(name, 0);
    std::string unique = name;
    for (bool is_free = is_new; !is_free; is_free = used.try_emplace(unique, 0).second)
        unique = fmt::format("{}_{}", name, entry->second++);
    return unique;
}

std::string Importer::identify(std::string_view list, std::string_view name) {
    if (package == Package::gltfast)
        return gltfast_unique(fmt::format("{}/{}", list == "images" ? "textures" : list, name), identifiers_);
    const bool is_unity_gltf = package == Package::unity_gltf;
    std::string wanted = fmt::format("{}{}", is_unity_gltf && list == "meshes" ? "mesh-" : "", name);
    const int earlier = identifiers_[is_unity_gltf ? wanted : fmt::format("{}/{}", list, lower_case(name))]++;
    if (earlier == 0) return wanted;
    return is_unity_gltf ? fmt::format("{} ({})", wanted, earlier)
                         : fmt::format("{}__UNIGLTF__DUPLICATED__{}", wanted, earlier + 1);
}

std::string Importer::name_of(std::string_view list, uint32_t index) const {
    struct Fallback {
        std::string_view list;
        /// For glTFast, for UnityGLTF and for the two others. A number follows, unless the last letter is a space.
        std::array<std::string_view, 3> starts;
    };
    constexpr Fallback fallbacks[] = {{"nodes", {"Node-", "GLTFNode", ""}},
                                      {"meshes", {"Primitive ", "Mesh ", "mesh_"}},
                                      {"materials", {"Material ", "PBRGraph ", "material_"}},
                                      {"images", {"image_", "image_", "texture_"}},
                                      {"animations", {"Clip_", "animation:", "animation_"}}};
    const Value item = file_[list].at(index);
    std::string name(item["name"].text());
    if (list == "nodes" && package == Package::gltfast && trim(name).empty() && item["mesh"])
        name = file_.item("meshes", item["mesh"])["name"].text();
    if (list == "nodes" && package >= Package::uni_gltf) std::ranges::replace(name, '/', '_');
    if (!trim(name).empty()) return name;
    const std::string_view start =
        std::ranges::find(fallbacks, list, &Fallback::list)->starts[std::min(static_cast<size_t>(package), size_t{2})];
    return start.ends_with(' ') ? std::string(trim(start)) : fmt::format("{}{}", start, index);
}

double Importer::full_weight() const {
    constexpr double hundredth = 0.01;
    if (package == Package::gltfast) return hundredth;
    if (package != Package::unity_gltf) return 1;
    const Value weight = settings["_blendShapeFrameWeight"];
    const double custom = weight["_multiplier"].number(1);
    const std::array options{hundredth, 1.0, custom > 0 ? custom * hundredth : hundredth};
    return options[std::clamp<int64_t>(weight["_option"].integer(!weight), 0, 2)];
}

} // namespace gltf_import

ImportSettings gltf_import_settings(Value importer) {
    // Both glTFast and UnityGLTF number them so.
    constexpr int64_t no_animation = 0;
    constexpr int64_t legacy_animation = 1;
    const int64_t method =
        importer["importSettings"]["animationMethod"].or_else(importer["_importAnimations"]).integer(-1);
    const double scale = importer["_scaleFactor"].number(1);
    return {.importer = importer,
            .global_scale = std::isnormal(scale) ? scale : 1,
            .add_colliders = importer["_generateColliders"].flag() || importer["_addColliders"].flag(),
            .weld_vertices = false,
            .swap_uvs = importer["_swapUvs"].flag(),
            .import_tangents = true,
            .blend_shape_normals = NormalMode::import,
            .least_bone_weight = 0,
            .animation_type = method == legacy_animation ? AnimationType::legacy : AnimationType::generic,
            .import_animation = method != no_animation};
}

} // namespace unprefab
