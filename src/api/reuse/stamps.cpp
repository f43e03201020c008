#include "api/reuse/stamps.hpp"

#include "assets/mount.hpp"
#include "base/hash.hpp"
#include "base/report.hpp"
#include "base/text.hpp"

namespace unprefab {
namespace embedded {
std::string_view source_hashes();
}

namespace {

void add_texts(Stamp& stamp, std::span<const std::string> texts) {
    stamp.add(texts.size());
    for (const std::string& text : texts) stamp.add(text);
}

/// Adds files by their names, sizes and times. One that cannot be read is the run's to report.
class DiskStamp {
public:
    explicit DiskStamp(const std::string& output) {
        ignored_.attempt(Level::info, {}, [&] {
            const Surroundings place = surroundings_of(output);
            output_ = place.root + '/' + (place.input.empty() ? "" : place.input + '/');
        });
    }

    void add_file(const std::string& path) {
        stamp.add(file_name_of(path));
        ignored_.attempt(Level::info, {}, [&] { stamp.add(storage_.open_file(path)->stamp()); });
    }

    /// The output folder may lie inside an input.
    void add_folder(const std::string& path) {
        const std::string start = path.ends_with('/') ? path : path + '/';
        const bool holds_output = output_.size() > start.size() && output_.starts_with(start);
        ignored_.attempt(Level::info, {}, [&] {
            for (const StoredFile& file : storage_.open_folder(path).files)
                if (!holds_output || !file.path.starts_with(std::string_view(output_).substr(start.size())))
                    stamp.add(file.path).add(file.source->stamp());
        });
    }

    void add_input(const std::string& path) {
        stamp.add(ignored_.attempt(Level::info, {}, [&] {
            const Surroundings place = surroundings_of_input(storage_, path);
            stamp.add(file_name_of(place.root)).add(place.input);
            for (const std::string& folder : place.folders) add_folder(place.root + '/' + folder);
            for (const std::string& file : place.files) add_file(place.root + '/' + file);
        }));
    }

    Stamp stamp;

private:
    Report ignored_;
    Storage storage_{0, ignored_};
    std::string output_;
};

} // namespace

std::optional<uint64_t> stamp_of_settings(const Inputs& inputs, const ConvertOptions& options) {
    // The members are named one by one, so that a new one does not compile until it is considered here.
    const auto& [paths, select, id_tables, layouts, assemblies, unity_version, jobs, memory, recipe, recipe_folder,
                 hooks, is_cancelled, name_encoding] = inputs;
    const auto& [rewrite_id, choose_root, map_shader, map_script, color_vertices, decrypt_block] = hooks;
    const auto& [output, format, mirror, embed, keep_inactive, keep_origin, outfits, lod, instancing, no_colliders,
                 combine, named_ids, vertex_colors, no_animations, keep_root_motion, clips, max_texture_size,
                 custom_shaders, progress, force, prune] = options;
    if (rewrite_id || choose_root || map_shader || map_script || color_vertices || decrypt_block) return std::nullopt;

    DiskStamp disk(output);
    for (const std::string& file : id_tables) disk.add_file(file);
    for (const std::string& file : layouts) disk.add_file(file);
    for (const std::string& folder : assemblies) disk.add_folder(folder);
    if (!recipe.empty()) disk.add_file(recipe);
    if (!recipe_folder.empty()) disk.add_folder(recipe_folder);
    Stamp stamp = disk.stamp.add(embedded::source_hashes()).add(unity_version).add(name_encoding).add(combine);
    for (const int choice :
         {static_cast<int>(format), static_cast<int>(mirror), static_cast<int>(lod), max_texture_size})
        stamp.add(choice);
    for (const bool flag :
         {embed, keep_inactive, keep_origin, instancing, no_colliders, no_animations, keep_root_motion})
        stamp.add(flag);
    for (const auto* texts : {&outfits, &named_ids, &vertex_colors, &clips, &custom_shaders}) add_texts(stamp, *texts);
    return stamp.value;
}

uint64_t stamp_of_inputs(const Inputs& inputs, const ConvertOptions& options) {
    DiskStamp disk(options.output);
    for (const std::string& path : inputs.paths) disk.add_input(path);
    add_texts(disk.stamp, inputs.select);
    return disk.stamp.value;
}

} // namespace unprefab
