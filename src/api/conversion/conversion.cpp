#include "api/conversion/conversion.hpp"

#include "api/conversion/avatar_roots.hpp"
#include "api/conversion/object_roots.hpp"
#include "api/conversion/root_selection.hpp"
#include "api/output/file_names.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "convert/animation/animations.hpp"
#include "convert/animation/clip_search.hpp"
#include "convert/avatar/avatar.hpp"
#include "convert/avatar/options.hpp"
#include "convert/convert_root.hpp"
#include "convert/id_registry.hpp"
#include "convert/mesh/color_sets.hpp"
#include "convert/source_paths.hpp"
#include "scene/grid_layout.hpp"
#include "scene/renumbering.hpp"
#include "scene/unit_scale.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

AvatarOptions avatar_options_of(const ConvertOptions& options) {
    return {options.expressions, options.parameters, options.avatar_name,
            options.authors,     options.license,    options.thumbnail};
}

ConvertSettings settings_of(const ConvertOptions& options, const RecipeRun& recipe) {

    ConvertSettings settings{.mirror =
                                 Mirror(options.mirror == ConvertOptions::Axis::x ? Mirror::Axis::x : Mirror::Axis::z),
                             .keep_inactive = options.keep_inactive,
                             .keep_origin = options.keep_origin,
                             .embed_images = options.embed,
                             .all_lods = options.lod == ConvertOptions::Lod::all,
                             .instancing = options.instancing,
                             .colliders = !options.no_colliders,
                             .animations = !options.no_animations,
                             .keep_root_motion = options.keep_root_motion,
                             .clips = options.clips,
                             .outfits = options.outfits,
                             .named_ids = options.named_ids,
                             .color_rules = parse_color_rules(options.vertex_colors),
                             .max_texture_size = options.max_texture_size,
                             .custom_shaders = options.custom_shaders,
                             .apply_scale = options.apply_scale,
                             .animations_once = options.animations_once,
                             .avatar = avatar_options_of(options),
                             .blender_extras = options.blender_extras,
                             .share_buffers = options.share};
    recipe.adjust(settings);
    if (const auto adjust = destination_of(options.format).settings) adjust(options, settings);
    return settings;
}

std::vector<std::string> file_names_of(std::span<const Root> roots, const std::string& extension, bool is_for_editor) {
    std::vector<WantedName> wanted;
    for (const Root& root : roots) {
        // The source of an object that no container names ends in its name, whose dots start no extension.
        const std::string path(root.address.empty() ? root.source : root.address);
        const bool ends_in_name = file_name_of(path) == root.name;
        wanted.push_back({path.substr(0, path.size() - (ends_in_name ? 0 : extension_of(path).size())), extension,
                          fmt::format("{} {} {}", root.key.asset->source, root.key.asset->guid.text(), root.key.id)});
        if (root.part) {
            wanted.back().stem += '/' + portable_name(root.name);
            wanted.back().identity += fmt::format(" {}", root.part->object);
        }
        if (is_for_editor) wanted.back().stem = without_leading_dots(relative_path(wanted.back().stem).text);
    }
    return assign_file_names(wanted);
}

ManifestRow row_of(const Root& root, const std::string& file, const RecipeRun& recipe) {
    const bool is_built_object = root.key.asset->is_built && root.key.id != 0;
    return {std::string(name_of(root.kind)),
            root.source,
            root.name,
            file,
            is_built_object ? root.key.asset->source : "",
            root.key.id,
            recipe.metadata_of(root)};
}

void apply_scale(const Lowering& lowering) {
    for (const NodeIndex node : give_rigs_unit_scale(lowering.scene))
        lowering.warn(Code::approximated, node,
                      "--apply-scale leaves a scale that is uneven, mirrors, or sizes a component such as particles");
}

/// `written` holds the clips of the earlier parts of a combined scene, and gets those of this one.
void drop_written_clips(const Lowering& lowering, std::set<ObjectKey>& written) {
    for (Animation& animation : lowering.scene.animations) {
        if (written.insert({animation.source.asset, animation.source.file_id}).second) continue;
        lowering.inform(Code::not_converted, animation.node, std::string(repeated_clip_message));
        animation.tracks.clear();
    }
    remove_tracks(lowering.scene, [](const Track&) { return false; });
}

} // namespace

Inputs with_files_of_options(const Inputs& inputs, const ConvertOptions& options) {
    Inputs all = inputs;
    all.paths = with_clip_files(with_clip_files(inputs.paths, options.clips), options.outfits);
    return all;
}

void check_option_values(const ConvertOptions& options) {
    try {
        parse_color_rules(options.vertex_colors);
        const IdRegistry ids(options.named_ids);
        ConvertSettings settings;
        const Destination& destination = destination_of(options.format);
        if (destination.settings) destination.settings(options, settings);
        check_avatar_options(avatar_options_of(options), settings.avatars);
        if (options.grid && options.combine.empty()) fail(Code::wrong_option, "--grid needs --combine");
        if (options.share && options.format != ConvertOptions::Format::gltf)
            fail(Code::wrong_option, "--share needs --format gltf");
        if (options.apply_scale && destination.link)
            fail(Code::wrong_option, "--apply-scale is not for --format {}, where instances share their prefab's rig",
                 destination.name);
    } catch (const Error& error) {
        throw Error(Code::wrong_option, error.what());
    }
}

Opening opening_for(const ConvertOptions& options) {
    return options.outfits.empty() && options.clips.empty() ? Opening::roots_only : Opening::all;
}

Conversion::Conversion(const Library& library, RecipeRun& recipe, const Inputs& inputs, const ConvertOptions& options,
                       Context::WriteFile write_file)
    : library_(library), recipe_(recipe), options_(options), destination_(destination_of(options.format)),
      settings_(settings_of(options, recipe)), context_(library, settings_, std::move(write_file)) {
    const std::string extension(destination_.extension);
    std::vector<Root> all = recipe.named_roots(library);
    candidates_ = {.command = "convert", .kinds = {"scene", "prefab", "model"}, .format = extension};
    std::multimap<ObjectKey, size_t> indices;
    const auto add_candidate = [&](const Root& root) {
        indices.emplace(root.key, candidates_.all.size());
        candidates_.all.push_back({row_of(root, "", recipe), root.key.asset});
    };
    std::ranges::for_each(all, add_candidate);
    drop_clip_files(all, inputs.paths, options.clips);
    outfits_ = find_outfits(context_, all);
    std::vector<size_t> selected = inputs.select.empty() ? recipe.default_roots(library, context_.prefabs, all)
                                                         : select_roots(library, all, inputs.select);
    if (!options.objects.empty()) selected = add_object_roots(context_, all, selected, options.objects);
    if (settings_.avatars) selected = choose_avatars(all, selected);
    const bool is_linked = destination_.link && !is_combined();
    if (is_linked) add_used_roots(library, all, selected);
    for (const Root& root : all)
        if (!indices.contains(root.key)) add_candidate(root);
    const std::vector<std::string> files = file_names_of(all, extension, is_linked);
    for (const size_t i : selected) {
        // Another output may need such a root before its turn, so it cannot wait to claim ids.
        if (!is_linked || !can_be_instanced(all[i])) all[i].number = roots_.size();
        roots_.push_back(all[i]);
        outputs_.push_back(row_of(all[i], files[i], recipe));
        if (all[i].part) {
            candidate_indices_.push_back(candidates_.all.size());
            candidates_.all.push_back(
                {.row = row_of(all[i], "", recipe), .asset = all[i].key.asset, .is_on_request = true});
            continue;
        }
        auto index = indices.lower_bound(all[i].key);
        while (candidates_.all[index->second].row.source != all[i].source) ++index;
        candidate_indices_.push_back(index->second);
        indices.erase(index);
    }
    if (is_combined() && !roots_.empty()) {
        const WantedName wanted{options.combine, extension};
        outputs_ = {{std::string(name_of(settings_.avatars ? RootKind::prefab : RootKind::scene)), options.combine,
                     options.combine, assign_file_names({&wanted, 1}).front()}};
        candidate_indices_ = {candidates_.all.size()};
        candidates_.all.push_back({.row = outputs_.front(), .asset = roots_.front().key.asset, .is_on_request = true});
    }
    library.report().count("renderers", true, 0);
}

/// A VRM holds one avatar, so to combine is to dress the first in all the other prefabs and models.
std::vector<size_t> Conversion::choose_avatars(std::span<const Root> all, std::span<const size_t> selected) {
    std::vector<size_t> avatars = only_avatars(context_, all, selected, outfits_);
    if (!is_combined() || avatars.empty()) return avatars;
    avatars.resize(1);
    for (const size_t i : selected) {
        if (i == avatars.front() || std::ranges::count(outfits_, all[i].source, &Root::source) != 0) continue;
        if (all[i].kind == RootKind::scene || all[i].is_mesh)
            library_.report().warn(Code::not_converted, {all[i].source},
                                   "only a prefab or a model can be worn by a VRM");
        else
            outfits_.push_back(all[i]);
    }
    return avatars;
}

Scene Conversion::scene_of_root(size_t number) {
    const Root& root = roots_[number];
    // However the conversion ends.
    const std::shared_ptr<void> closes_root(nullptr, [&](void*) { skip(number); });
    Scene scene = settings_.avatars ? convert_avatar(context_, root, outfits_) : convert_root(context_, root);
    recipe_.adjust(scene);
    if (settings_.apply_scale && !settings_.avatars) apply_scale({context_, root.source, scene});
    for (const auto pass : destination_.passes) pass({context_, root.source, scene, root.key.asset});
    return scene;
}

Scene Conversion::scene(size_t output) {
    if (!is_combined() || settings_.avatars) return scene_of_root(output);
    std::vector<std::optional<Scene>> parts(roots_.size());
    library_.pool().for_each(parts.size(), [&](size_t number) {
        // A lack of memory or a failed write fails the whole, so that a good earlier file stays.
        library_.report().attempt(Level::error, {roots_[number].source},
                                  [&] { parts[number] = scene_of_root(number); });
    });
    Scene whole{.name = options_.combine};
    std::set<ObjectKey> clips;
    for (size_t number = 0; number < parts.size(); ++number) {
        if (!parts[number]) continue;
        if (settings_.animations_once) drop_written_clips({context_, roots_[number].source, *parts[number]}, clips);
        append_scene(whole, std::move(*parts[number]));
    }
    if (options_.grid) lay_out_on_grid(whole);
    return whole;
}

Root Conversion::root_of(size_t output) const {
    return is_combined() ? Root{RootKind::scene, options_.combine, options_.combine, roots_.front().key}
                         : roots_[output];
}

void Conversion::skip(size_t output) {
    context_.ids.close(output);
}

void Conversion::report_unused_names() const {
    context_.ids.report_unused_names(library_.report());
}

uint64_t Conversion::stamp_of_roots(size_t output) const {
    Stamp stamp;
    const std::span<const Root> own = is_combined() ? std::span(roots_) : std::span(roots_).subspan(output, 1);
    for (const std::span<const Root> roots : {own, std::span(outfits_)})
        for (const Root& root : roots)
            stamp.add(name_of(root.kind))
                .add(root.source)
                .add(root.name)
                .add(root.key.asset->source)
                .add(root.key.id)
                .add(root.part ? root.part->object : no_object);
    return stamp.add(outputs_[output].metadata).value;
}

void Conversion::report_no_output() const {
    report_nothing_to_do(library_,
                         settings_.avatars
                             ? "there is no humanoid with a mesh, which a VRM needs; --format glb writes anything else"
                             : "there is no scene, prefab or model to convert; `unprefab extract` writes other assets");
}

} // namespace unprefab
