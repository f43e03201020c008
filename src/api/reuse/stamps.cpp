#include "api/reuse/stamps.hpp"

#include "assets/mount.hpp"
#include "base/hash.hpp"
#include "base/report.hpp"
#include "base/text.hpp"
#include "storage/platform.hpp"

#include <algorithm>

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
    void add_file(const std::string& path) {
        stamp.add(file_name_of(path));
        ignored_.attempt(Level::info, {}, [&] { stamp.add(storage_.open_file(path)->stamp()); });
    }

    void add_folder(const std::string& path) {
        ignored_.attempt(Level::info, {}, [&] {
            for (const StoredFile& file : storage_.open_folder(path).files)
                stamp.add(file.path).add(file.source->stamp());
        });
    }

    Stamp stamp;

private:
    Report ignored_;
    Storage storage_{0, ignored_};
};

} // namespace

std::optional<uint64_t> stamp_of_settings(const Inputs& inputs, const ConvertOptions& options) {
    // The members are named one by one, so that a new one does not compile until it is considered here.
    const auto& [paths, select, id_tables, layouts, assemblies, unity_version, jobs, memory, recipe, recipe_folder,
                 hooks, is_cancelled, name_encoding, blender] = inputs;
    const auto& [rewrite_id, choose_root, map_shader, map_script, color_vertices, decrypt_block] = hooks;
    const auto& [output, format, mirror, embed, keep_inactive, keep_origin, outfits, lod, instancing, no_colliders,
                 combine, named_ids, vertex_colors, no_animations, keep_root_motion, clips, max_texture_size,
                 custom_shaders, progress, force, prune, apply_scale, animations_once, expressions, parameters,
                 avatar_name, authors, license, thumbnail, blender_extras, objects, grid, share] = options;
    if (rewrite_id || choose_root || map_shader || map_script || color_vertices || decrypt_block) return std::nullopt;

    DiskStamp disk;
    for (const std::string& file : id_tables) disk.add_file(file);
    for (const std::string& file : layouts) disk.add_file(file);
    for (const std::string& folder : assemblies) disk.add_folder(folder);
    if (!recipe.empty()) disk.add_file(recipe);
    if (!thumbnail.empty()) disk.add_file(thumbnail);
    if (!blender.empty()) disk.add_file(blender);
    // Most users have none, and the first exception of a process is slow.
    if (!recipe_folder.empty() && status_of(recipe_folder).kind != FileStatus::Kind::missing)
        disk.add_folder(recipe_folder);
    Stamp stamp =
        disk.stamp.add(embedded::source_hashes()).add(unity_version).add(name_encoding).add(combine).add(avatar_name);
    for (const int choice :
         {static_cast<int>(format), static_cast<int>(mirror), static_cast<int>(lod), max_texture_size})
        stamp.add(choice);
    for (const bool flag : {embed, keep_inactive, keep_origin, instancing, no_colliders, no_animations,
                            keep_root_motion, apply_scale, animations_once, blender_extras, grid, share})
        stamp.add(flag);
    for (const auto* texts :
         {&outfits, &named_ids, &vertex_colors, &clips, &custom_shaders, &expressions, &parameters, &authors, &license})
        add_texts(stamp, *texts);
    return stamp.value;
}

uint64_t stamp_of_request(const Inputs& inputs, const ConvertOptions& options) {
    Stamp stamp;
    for (const std::string& path : inputs.paths) stamp.add(file_name_of(absolute_path(path))).add(real_path(path));
    add_texts(stamp, inputs.select);
    add_texts(stamp, options.objects);
    return stamp.add(options.prune).value;
}

InputFilesStamp::InputFilesStamp(const Inputs& inputs, const std::string& output,
                                 const std::map<std::string, uint64_t>& written)
    : written_(written) {
    Report ignored;
    Storage storage(0, ignored);
    const std::string output_path = real_path(output) + '/';
    for (const std::string& path : inputs.paths)
        ignored.attempt(Level::info, {}, [&] {
            Surroundings around = surroundings_of_input(storage, path);
            const auto is_same = [&](const Surroundings& other) {
                return other.root == around.root && other.folders == around.folders;
            };
            if (std::ranges::any_of(surroundings_, is_same)) return;
            if (const std::string root = real_path(around.root) + '/'; output_path.starts_with(root))
                output_prefixes_.insert(output_path.substr(root.size()));
            surroundings_.push_back(std::move(around));
        });
}

/// These are added up, since the files come in no fixed order.
uint64_t InputFilesStamp::of_file(std::string_view path, const ByteSource& file) const {
    for (const std::string& prefix : output_prefixes_) {
        if (!path.starts_with(prefix)) continue;
        const std::string below(path.substr(prefix.size()));
        if (below.starts_with(".unprefab-") || written_.contains(below)) return 0;
    }
    return Stamp().add(path).add(file.stamp()).value;
}

uint64_t InputFilesStamp::of(std::span<const Volume* const> folders) const {
    uint64_t sum = 0;
    for (const Volume* folder : folders)
        for (const StoredFile& file : folder->files) sum += of_file(file.path, *file.source);
    return sum;
}

uint64_t InputFilesStamp::of_disk() const {
    Report ignored;
    Storage storage(0, ignored);
    uint64_t sum = 0;
    for (const Surroundings& around : surroundings_) {
        for (const std::string& folder : around.folders)
            ignored.attempt(Level::info, {}, [&] {
                const std::string prefix = folder.empty() ? "" : folder + '/';
                for (const StoredFile& file : storage.open_folder(around.root + '/' + folder).files)
                    sum += of_file(prefix + file.path, *file.source);
            });
        for (const std::string& name : around.files)
            ignored.attempt(Level::info, {},
                            [&] { sum += of_file(name, *storage.open_file(around.root + '/' + name)); });
    }
    return sum;
}

} // namespace unprefab
