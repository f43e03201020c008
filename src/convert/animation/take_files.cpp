#include "convert/animation/take_files.hpp"

#include "assets/model/import_settings.hpp"
#include "assets/model/model.hpp"
#include "assets/model/model_formats.hpp"
#include "assets/model/model_hierarchy.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/trace.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

bool is_exporters_name(std::string_view name) {
    constexpr std::string_view patterns[] = {"",       "take 0??",  "mixamo.com", "unreal take", "scene",
                                             "layer?", "baselayer", "base layer", "animation",   "armatureaction"};
    return std::ranges::any_of(patterns, [&](auto pattern) { return matches_glob(pattern, lower_case(name)); });
}

struct RiggedModels {
    /// Those that are imported with a rig, but for files named as a clip of another.
    Once<std::vector<const Asset*>> assets;
};

/// The nearest in the folder tree, since each must be opened.
std::vector<const Asset*> rigged_models_near(Context& context, const Asset& file) {
    constexpr size_t most_models = 50;
    std::vector<const Asset*> models = context.cache<RiggedModels>().assets.get([&] {
        std::vector<const Asset*> found;
        trace::note_listing();
        for (const Asset* asset : context.library.assets())
            if (is_model_name(asset->source) && stem_of(asset->source).find('@') == std::string_view::npos)
                Report().attempt(Level::info, {}, [&] {
                    const ImportSettings settings = ImportSettings::of(context.library.importer(*asset));
                    if (settings.animation_type != AnimationType::none) found.push_back(asset);
                });
        return found;
    });
    // A folder of takes is often longer than the limit, so the files beside this one come after the other near ones.
    const std::string_view around = folder_of(folder_of(file.source));
    std::ranges::stable_sort(models, std::greater(), [&](const Asset* model) {
        return std::tuple(std::ranges::mismatch(around, model->source).in1 - around.begin(),
                          folder_of(model->source) != folder_of(file.source), model->data ? model->data->size() : 0);
    });
    models.resize(std::min(models.size(), most_models));
    return models;
}

bool takes_fit(const Model& takes, const Model& character) {
    if (character.hierarchy().meshes.empty()) return false;
    if (takes.settings().animation_type == AnimationType::humanoid &&
        character.settings().animation_type == AnimationType::humanoid)
        return true;
    std::set<std::string_view> names;
    for (const ModelNode& node : character.hierarchy().nodes) names.insert(node.name);
    const std::vector<ModelNode>& bones = takes.hierarchy().nodes;
    return 2 * std::ranges::count_if(bones, [&](const ModelNode& bone) { return names.contains(bone.name); }) >=
           std::ssize(bones);
}

} // namespace

std::string_view name_of_take_file(const Clip& take) {
    const std::string_view stem = stem_of(take.key.asset->source);
    return stem.substr(stem.find('@') + 1);
}

std::string readable_take_name(const Clip& take) {
    std::vector<std::string_view> parts = split(take.name, '|');
    // Blender puts the armature's name first.
    if (parts.size() > 1) parts.erase(parts.begin());
    std::erase_if(parts, is_exporters_name);
    if (parts.empty()) return std::string(name_of_take_file(take));
    std::string_view name = parts.back();
    const size_t digits = name.find_first_not_of("0123456789");
    if (digits > 0 && digits < name.size() - 1 && name[digits] == '.' && !parse_integer(name.substr(digits + 1, 1)))
        name.remove_prefix(digits + 1);
    return std::string(name);
}

void report_file_of_takes(const SceneBuilder& builder) {
    constexpr size_t most_named = 5;
    const Library& library = builder.context.library;
    const Asset& file = *builder.root.key.asset;
    const Model* takes = file.is_built ? nullptr : library.model(file);
    if (!takes || !takes->hierarchy().meshes.empty() ||
        std::ranges::count(takes->objects(), ClassId::animation_clip, &ObjectInfo::class_id) == 0)
        return;
    std::vector<std::string_view> fitting;
    for (const Asset* other : rigged_models_near(builder.context, file))
        Report().attempt(Level::info, {}, [&] {
            const Model* character = fitting.size() < most_named ? library.model(*other) : nullptr;
            if (character && takes_fit(*takes, *character)) fitting.push_back(other->source);
        });
    builder.warn(Code::not_drawn, no_object,
                 fitting.empty()
                     ? fmt::format("the file holds clips and no mesh, and no character near it fits them; convert "
                                   "theirs with --clip \"{}\"",
                                   file.source)
                     : fmt::format("the file holds clips and no mesh; they fit {}. Attach them with --select \"{}\" "
                                   "--clip \"{}\"",
                                   fmt::join(fitting, ", "), fitting.front(), file.source));
}

} // namespace unprefab
