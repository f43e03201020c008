#include "convert/source_paths.hpp"

#include "assets/model/model_formats.hpp"
#include "base/hash.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "codecs/image_file.hpp"
#include "storage/portable_path.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace unprefab {
namespace {

/// For each asset, the objects that share their class and name with another.
struct Namesakes : OnceMap<const Asset*, std::set<int64_t>> {};

std::set<int64_t> find_namesakes(const ObjectFile& file) {
    std::map<std::pair<ClassId, std::string>, int64_t> first;
    std::set<int64_t> namesakes;
    for (size_t i = 0; i < file.objects().size(); ++i) {
        const ObjectInfo& object = file.objects()[i];
        if (object.class_id != ClassId::mesh && object.class_id != ClassId::material &&
            object.class_id != ClassId::animation_clip)
            continue;
        const auto [entry, is_new] =
            first.try_emplace({object.class_id, lower_case(portable_name(file.name(i)))}, object.id);
        if (!is_new) namesakes.insert({entry->second, object.id});
    }
    return namesakes;
}

/// Wood.tga beside Wood.png, or Tree.obj beside Tree.fbx.
bool has_rival(const Library& library, const Asset& asset) {
    const auto is_rival = [&](const Asset* other) {
        return other->source != asset.source &&
               equal_ignoring_case(folder_of(other->source), folder_of(asset.source)) &&
               ((is_image_name(asset.source) && is_image_name(other->source)) ||
                (is_model_name(asset.source) && is_model_name(other->source)));
    };
    return std::ranges::any_of(library.find_by_stem(stem_of(asset.source)), is_rival);
}

} // namespace

std::string path_after_source(Context& context, ObjectKey key, std::string_view name, std::string_view folder) {
    const Library& library = context.library;
    const Asset& asset = *key.asset;
    if (asset.is_built || asset.built_in != BuiltIn::no)
        return without_leading_dots(fmt::format("{}/{}-{:08x}", folder, portable_name(name),
                                                Stamp().add(lower_case(asset.source)).add(key.id).value >> 32));

    const std::string extension = extension_of(asset.source);
    std::string path = asset.source.substr(0, asset.source.size() - (has_rival(library, asset) ? 0 : extension.size()));
    const bool is_one_object = extension == ".mat" || extension == ".anim" || extension.ends_with("controller") ||
                               library.format(asset) == AssetFormat::other;
    if (!is_one_object) {
        if (name != stem_of(asset.source)) path += '/' + portable_name(name);
        if (context.cache<Namesakes>()
                .get(&asset, [&] { return find_namesakes(library.objects(asset)); })
                .contains(key.id))
            path += fmt::format("-{:08x}", Stamp().add(key.id).value >> 32);
    }
    return without_leading_dots(portable_path(path));
}

std::string without_leading_dots(std::string path) {
    for (size_t i = 0; i < path.size(); ++i)
        if (path[i] == '.' && (i == 0 || path[i - 1] == '/')) path[i] = '_';
    return path;
}

} // namespace unprefab
