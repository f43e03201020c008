#include "api/avatar_roots.hpp"
#include "api/file_names.hpp"
#include "api/output_run.hpp"
#include "api/root_selection.hpp"
#include "assets/prefab/prefabs.hpp"
#include "base/text.hpp"
#include "convert/animation/clip_search.hpp"
#include "convert/avatar/avatar.hpp"
#include "convert/convert_root.hpp"
#include "convert/material/material.hpp"
#include "convert/mesh/color_sets.hpp"
#include "recipes/recipe_run.hpp"
#include "scene/passes.hpp"
#include "writers/entities.hpp"
#include "writers/gltf/gltf.hpp"

namespace unprefab {
namespace {

using Format = ConvertOptions::Format;

std::string output_extension(Format format) {
    constexpr const char* extensions[] = {".glb", ".gltf", ".json", ".vrm"};
    return extensions[static_cast<int>(format)];
}

ConvertSettings settings_of(const ConvertOptions& options, const RecipeRun& recipe) {
    using Lod = ConvertOptions::Lod;
    ConvertSettings settings{
        .mirror = Mirror(options.mirror == ConvertOptions::Axis::x ? Mirror::Axis::x : Mirror::Axis::z),
        .keep_inactive = options.keep_inactive,
        .keep_origin = options.keep_origin,
        .embed_images = options.embed,
        .all_lods = options.lod == Lod::all || (options.lod == Lod::usual && options.format == Format::entities),
        .instancing = options.instancing,
        .colliders = !options.no_colliders,
        .animations = !options.no_animations && options.format != Format::entities,
        .keep_root_motion = options.keep_root_motion,
        .clips = options.clips,
        .outfits = options.outfits,
        .named_ids = options.named_ids,
        .color_rules = parse_color_rules(options.vertex_colors),
        .max_texture_size = options.max_texture_size,
        .custom_shaders = options.custom_shaders};
    recipe.adjust(settings);
    return settings;
}

/// A VRM is one file that faces +Z, and holds none of these.
ConvertSettings for_avatars(ConvertSettings settings) {
    settings.avatars = settings.embed_images = true;
    settings.mirror = Mirror(Mirror::Axis::x);
    settings.animations = settings.colliders = settings.all_lods = settings.instancing = false;
    return settings;
}

std::vector<std::string> file_names_of(std::span<const Root> roots, Format format) {
    std::vector<WantedName> wanted;
    for (const Root& root : roots) {
        // The source of an object that no container names ends in its name, whose dots start no extension.
        const std::string path(root.address.empty() ? root.source : root.address);
        const bool ends_in_name = file_name_of(path) == root.name;
        wanted.push_back({path.substr(0, path.size() - (ends_in_name ? 0 : extension_of(path).size())),
                          output_extension(format),
                          fmt::format("{} {} {}", root.key.asset->source, root.key.asset->guid.text(), root.key.id)});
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

/// One run of `convert`.
class Conversion {
public:
    Conversion(const Library& library, RecipeRun& recipe, const ConvertOptions& options)
        : library_(library), recipe_(recipe), options_(options),
          run_(library, recipe, options.output, options.progress),
          settings_(is_vrm() ? for_avatars(settings_of(options, recipe)) : settings_of(options, recipe)),
          context_(library, settings_,
                   [this](std::string_view path, ByteSpan content) { run_.folder().write(path, content); }),
          prefabs_(library), ids_(settings_.named_ids) {}

    std::vector<std::string> run(const Inputs& inputs) {
        if (is_vrm() && !options_.combine.empty())
            fail(Code::unsupported, "a VRM holds one avatar, so --combine does not apply; --attach adds outfits");
        std::vector<Root> all = recipe_.named_roots(library_);
        drop_clip_files(all, inputs.paths, options_.clips);
        const std::vector<std::string> files = file_names_of(all, options_.format);
        std::vector<OutputRun::Task> tasks;
        outfits_ = find_outfits(context_, all);
        std::vector<size_t> selected = inputs.select.empty() ? recipe_.default_roots(library_, prefabs_, all)
                                                             : select_roots(library_, all, inputs.select);
        if (is_vrm()) selected = only_avatars(context_, prefabs_, all, selected, outfits_);
        for (const size_t i : selected) {
            tasks.push_back({all[i].source,
                             [this, number = roots_.size(), &file = files[i]] { return write_alone(number, file); }});
            roots_.push_back(all[i]);
        }
        if (!options_.combine.empty() && !tasks.empty())
            tasks = {{options_.combine, [this] { return write_combined(); }}};
        library_.report().count("renderers", true, 0);
        return run_.complete(
            tasks,
            is_vrm() ? "there is no humanoid with a mesh, which a VRM needs; --format glb writes anything else"
                     : "there is no scene, prefab or model to convert; `unprefab extract` writes other assets",
            [this] { finish(); });
    }

private:
    bool is_vrm() const { return options_.format == Format::vrm; }

    void finish() {
        ids_.report_unused_names(library_.report());
        if (!options_.custom_shaders.empty())
            run_.folder().write("materials.json", as_bytes(custom_materials_json(context_)));
    }

    Scene convert(size_t number) {
        IdRegistry::Turn turn(ids_, number);
        Scene scene = is_vrm() ? convert_avatar(context_, prefabs_, roots_[number], outfits_, turn)
                               : convert_root(context_, prefabs_, roots_[number], turn);
        recipe_.adjust(scene);
        return scene;
    }

    void write(const Scene& scene, const std::string& file) {
        if (options_.format != Format::entities) return write_gltf(scene, run_.folder(), file);
        const auto store_mesh = [&](std::string_view name, const Bytes& glb) {
            return context_.attach(entity_mesh_folder, name, ".glb", glb)->path;
        };
        run_.folder().write(file, as_bytes(entities_json(scene, store_mesh)));
    }

    std::vector<ManifestRow> write_alone(size_t number, const std::string& file) {
        write(convert(number), file);
        return {row_of(roots_[number], file, recipe_)};
    }

    std::vector<ManifestRow> write_combined() {
        std::vector<std::optional<Scene>> parts(roots_.size());
        library_.pool().for_each(parts.size(), [&](size_t number) {
            attempt_task(library_.report(), {roots_[number].source}, [&] { parts[number] = convert(number); });
        });
        Scene whole{.name = options_.combine};
        for (std::optional<Scene>& part : parts)
            if (part) append_scene(whole, std::move(*part));
        const WantedName wanted{options_.combine, output_extension(options_.format)};
        const std::string file = assign_file_names({&wanted, 1}).front();
        write(whole, file);
        return {{std::string(name_of(RootKind::scene)), options_.combine, options_.combine, file}};
    }

    const Library& library_;
    RecipeRun& recipe_;
    const ConvertOptions& options_;
    OutputRun run_;
    ConvertSettings settings_;
    Context context_;
    Prefabs prefabs_;
    IdRegistry ids_;
    /// Those selected.
    std::vector<Root> roots_;
    std::vector<Root> outfits_;
};

} // namespace

Outcome convert(const Inputs& inputs, const ConvertOptions& options) {
    Inputs all = inputs;
    all.paths = with_clip_files(inputs.paths, options.clips);
    // An outfit's file joins the inputs in the same way.
    all.paths = with_clip_files(all.paths, options.outfits);
    const auto command = [&](const Library& library, RecipeRun& recipe) {
        return Conversion(library, recipe, options).run(inputs);
    };
    return run_command(all, command,
                       options.outfits.empty() && options.clips.empty() ? Opening::roots_only : Opening::all);
}

} // namespace unprefab
