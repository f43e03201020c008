#include "convert/animation/clip_search.hpp"

#include "base/glob.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "storage/surroundings.hpp"
#include "storage/volume.hpp"

#include "assets/model/model_formats.hpp"

#include <algorithm>

namespace unprefab {
namespace {

struct SearchCache {
    /// Files named `Model@Clip`, by their folder and the part before the @, in lower case.
    Once<std::multimap<std::string, const Asset*>> clip_files;
    Once<std::multimap<std::string_view, ObjectKey>> contained_clips;
    Once<std::vector<ObjectKey>> further;
};

std::string model_name(const Asset& asset) {
    const std::string_view stem = stem_of(asset.source);
    return lower_case(fmt::format("{}/{}", folder_of(asset.source), stem.substr(0, stem.find('@'))));
}

template <class Wanted>
void add_clips(const Library& library, const Asset& asset, std::vector<ObjectKey>& clips, Wanted is_wanted) {
    const ObjectFile& file = library.objects(asset);
    for (size_t index = 0; index < file.objects().size(); ++index)
        if (const ObjectInfo& info = file.objects()[index]; info.class_id == ClassId::animation_clip)
            if (is_wanted(ObjectKey{&asset, info.id}, file.name(index))) clips.push_back({&asset, info.id});
}

void add_all_clips(const Library& library, const Asset& asset, std::vector<ObjectKey>& clips) {
    add_clips(library, asset, clips, [](ObjectKey, std::string_view) { return true; });
}

/// Nothing for a pattern or a folder.
std::optional<Surroundings> file_at(const std::string& path) {
    std::optional<Surroundings> surroundings;
    Report().attempt(Level::info, {}, [&] { surroundings = surroundings_of(path); });
    return surroundings && surroundings->is_file ? surroundings : std::nullopt;
}

bool comes_from(const Asset& asset, const Surroundings& file) {
    if (!asset.is_requested || !asset.volume) return false;
    if (asset.volume->kind == Volume::Kind::folder) return asset.stored_path == file.input;
    return file_name_of(asset.volume->name) == file_name_of(file.input);
}

bool matches(std::string_view pattern, std::string_view text) {
    return equal_ignoring_case(pattern, text) || matches_glob(pattern, text);
}

bool matches_path(std::string_view pattern, std::string_view path) {
    return matches(pattern, path) || matches(pattern, file_name_of(path)) || matches(pattern, stem_of(path));
}

/// A model that was not asked for is opened only if its name or its .meta promises such a clip.
bool may_hold(const Library& library, const Asset& asset, std::string_view pattern) {
    if (asset.is_requested) return true;
    const std::string_view stem = stem_of(asset.source);
    return matches(pattern, stem.substr(stem.find('@') + 1)) ||
           std::ranges::any_of(library.importer(asset)["animations"]["clipAnimations"].children(),
                               [&](Value cut) { return matches(pattern, cut["name"].text()); });
}

void add_matches(Context& context, const Asset& asset, std::string_view pattern, std::vector<ObjectKey>& clips) {
    const bool is_model_file = is_readable_model(context.library, asset);
    if (!asset.is_built && !is_model_file && extension_of(asset.source) != ".anim") return;
    if (matches_path(pattern, asset.source)) {
        add_all_clips(context.library, asset, clips);
    } else if (asset.is_built || (is_model_file && may_hold(context.library, asset, pattern))) {
        add_clips(context.library, asset, clips, [&](ObjectKey key, std::string_view name) {
            if (matches(pattern, name) || !asset.is_built) return matches(pattern, name);
            const auto named = context.container_names().find(key);
            return named != context.container_names().end() && matches_path(pattern, named->second);
        });
    }
}

} // namespace

std::vector<ObjectKey> clips_of_model(Context& context, const Asset& model) {
    const Library& library = context.library;
    std::vector<ObjectKey> clips;
    add_all_clips(library, model, clips);
    if (stem_of(model.source).find('@') != std::string_view::npos) return clips;
    const auto& files = context.cache<SearchCache>().clip_files.get([&] {
        std::multimap<std::string, const Asset*> found;
        trace::note_search("*@");
        const trace::Scope of_no_other_asset(nullptr);
        for (const Asset* asset : library.assets())
            if (stem_of(asset->source).find('@') != std::string_view::npos && is_readable_model(library, *asset))
                found.emplace(model_name(*asset), asset);
        return found;
    });
    for (auto [file, end] = files.equal_range(model_name(model)); file != end; ++file)
        if (const Asset& asset = *file->second; asset.volume == model.volume)
            context.report.attempt(Level::warning, {asset.source}, [&] { add_all_clips(library, asset, clips); });
    return clips;
}

std::vector<ObjectKey> clips_of_built_model(Context& context, const Root& root) {
    const auto& contained = context.cache<SearchCache>().contained_clips.get([&] {
        std::multimap<std::string_view, ObjectKey> found;
        for (const auto& entry : context.container_names())
            Report().attempt(Level::info, {}, [&] {
                if (context.library.class_of(entry.first) == ClassId::animation_clip)
                    found.emplace(entry.second, entry.first);
            });
        return found;
    });
    std::vector<ObjectKey> clips;
    for (auto [clip, end] = contained.equal_range(root.source); clip != end; ++clip)
        if (clip->second.asset == root.key.asset) clips.push_back(clip->second);
    return clips;
}

const std::vector<ObjectKey>& further_clips(Context& context) {
    return context.cache<SearchCache>().further.get([&] {
        std::vector<ObjectKey> clips;
        for (const std::string& wanted : context.settings.clips) {
            const std::optional<Surroundings> file = file_at(wanted);
            const size_t before = clips.size();
            for (const Asset* asset : context.library.assets())
                context.report.attempt(Level::warning, {asset->source}, [&] {
                    if (!file)
                        add_matches(context, *asset, wanted, clips);
                    else if (comes_from(*asset, *file) && context.library.format(*asset) != AssetFormat::other)
                        add_all_clips(context.library, *asset, clips);
                });
            if (clips.size() == before)
                context.report.add(Level::error, Code::no_match, {file ? file_name_of(file->input) : wanted},
                                   file
                                       ? "the file given to --clip holds no clip"
                                       : "--clip matches no file on disk, and no path or name of a clip in the inputs");
        }
        return clips;
    });
}

std::vector<std::string> with_clip_files(std::vector<std::string> inputs, std::span<const std::string> clips) {
    for (const std::string& path : clips)
        if (file_at(path) && std::ranges::count(inputs, path) == 0) inputs.push_back(path);
    return inputs;
}

void drop_clip_files(std::vector<Root>& roots, std::span<const std::string> inputs,
                     std::span<const std::string> clips) {
    const auto is_among = [](std::span<const std::optional<Surroundings>> files, const Root& root) {
        return std::ranges::any_of(files, [&](const auto& file) { return file && comes_from(*root.key.asset, *file); });
    };
    if (clips.empty()) return;
    std::vector<std::optional<Surroundings>> input_files(inputs.size());
    std::vector<std::optional<Surroundings>> clip_files(clips.size());
    std::ranges::transform(inputs, input_files.begin(), file_at);
    std::ranges::transform(clips, clip_files.begin(), file_at);
    std::erase_if(roots, [&](const Root& root) { return is_among(clip_files, root) && !is_among(input_files, root); });
}

} // namespace unprefab
