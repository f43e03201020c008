#include "assets/roots.hpp"

#include "assets/built_roots.hpp"
#include "assets/model/model_formats.hpp"
#include "base/text.hpp"
#include "formats/serialized/serialized_file.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

/// The one Mesh of a mesh asset.
std::optional<int64_t> lone_mesh(const Library& library, const Asset& asset) {
    const AssetFormat format = library.format(asset);
    const bool may_be_mesh =
        format == AssetFormat::serialized ||
        (format == AssetFormat::yaml && asset.data->read_head(256).text().find("!u!43 ") != std::string::npos);
    if (!may_be_mesh) return std::nullopt;
    const std::span<const ObjectInfo> objects = library.objects(asset).objects();
    if (objects.size() != 1 || objects.front().class_id != ClassId::mesh) return std::nullopt;
    return objects.front().id;
}

/// For a file whose name says nothing. Only a scene has RenderSettings.
std::optional<RootKind> kind_by_content(const Library& library, const Asset& asset) {
    const AssetFormat format = library.format(asset);
    if (format == AssetFormat::model) return RootKind::model;
    if (format == AssetFormat::other) return std::nullopt;
    const auto* binary = dynamic_cast<const SerializedFile*>(&library.objects(asset));
    if (binary && binary->target_platform() != SerializedFile::editor_platform) {
        library.report().inform(Code::not_converted, {folder_of(asset.source), file_name_of(asset.source)},
                                "a build inside a project is not converted; give its folder as an input of its own");
        return std::nullopt;
    }
    const auto holds = [&](ClassId id) {
        return std::ranges::count(library.objects(asset).objects(), id, &ObjectInfo::class_id) != 0;
    };
    if (holds(ClassId::render_settings)) return RootKind::scene;
    if (holds(ClassId::game_object) || holds(ClassId::prefab_instance)) return RootKind::prefab;
    return std::nullopt;
}

std::optional<Root> source_root(const Library& library, const Asset& asset) {
    const std::string extension = extension_of(asset.source);
    const auto root = [&](RootKind kind, int64_t mesh = 0) {
        return Root{kind, asset.source, std::string(stem_of(asset.source)), {&asset, mesh}, mesh != 0};
    };
    // Inside a project Unity itself goes by these, and a file that is not what they say is to be reported.
    if (extension == ".unity") return root(RootKind::scene);
    if (extension == ".prefab") return root(RootKind::prefab);
    if (extension == ".fbx") return root(RootKind::model);
    if (asset.meta && is_readable_model(library, asset)) return root(RootKind::model);
    if (extension == ".asset" || extension == ".mesh")
        if (const auto mesh = lone_mesh(library, asset)) return root(RootKind::model, *mesh);
    if (asset.meta_data && library.format(asset) == AssetFormat::imported) return root(RootKind::model);
    if (asset.meta) {
        if (std::string cause = why_model_is_unread(library, asset); !cause.empty())
            library.report().warn(Code::unsupported, {asset.source}, std::move(cause));
        return std::nullopt;
    }
    if (const auto kind = kind_by_content(library, asset)) return root(*kind);
    return std::nullopt;
}

/// Text is searched, not parsed: a GUID anywhere in it counts as a use.
std::set<Guid> guids_named_by(const Library& library, const Asset& asset) {
    std::set<Guid> guids;
    if (library.format(asset) == AssetFormat::serialized)
        for (const External& external : library.objects(asset).externals()) guids.insert(external.guid);
    if (library.format(asset) != AssetFormat::yaml) return guids;
    const Bytes contents = library.contents(asset);
    const std::string_view text = contents.text();
    constexpr std::string_view key = "guid: ";
    std::string_view previous;
    for (size_t at = text.find(key); at != std::string_view::npos; at = text.find(key, at + key.size())) {
        const std::string_view digits = text.substr(at + key.size(), 32);
        if (digits != previous) guids.insert(Guid::parse(digits).value_or(Guid{}));
        previous = digits;
    }
    return guids;
}

} // namespace

std::string_view name_of(RootKind kind) {
    constexpr std::string_view names[] = {"scene", "prefab", "model"};
    return names[static_cast<int>(kind)];
}

std::vector<Root> find_roots(const Library& library) {
    const std::span<const Asset* const> assets = library.assets();
    std::vector<std::optional<Root>> found(assets.size());
    library.pool().for_each(assets.size(), [&](size_t i) {
        const Asset& asset = *assets[i];
        if (!asset.is_requested || asset.is_built) return;
        // Two inputs may hold the same asset, as packs that share a base do.
        const Asset* first = asset.meta ? library.find(asset.guid) : &asset;
        if (first && first != &asset && first->is_requested && first->source == asset.source) return;
        library.report().attempt(Level::warning, {asset.source}, [&] { found[i] = source_root(library, asset); });
    });
    std::vector<Root> roots = find_built_roots(library);
    for (std::optional<Root>& root : found)
        if (root) roots.push_back(std::move(*root));
    std::ranges::sort(roots, {}, [](const Root& root) { return std::tie(root.kind, root.source, root.key); });
    return roots;
}

std::vector<size_t> without_used_models(const Library& library, std::span<const Root> roots) {
    const auto is_project_model = [](const Root& root) {
        return root.kind == RootKind::model && !root.key.asset->is_built;
    };
    std::vector<std::set<Guid>> named(std::ranges::any_of(roots, is_project_model) ? roots.size() : 0);
    library.pool().for_each(named.size(), [&](size_t i) {
        if (roots[i].kind == RootKind::model || roots[i].key.asset->is_built) return;
        // A file that cannot be read uses nothing, and is reported when it is converted.
        Report().attempt(Level::info, {}, [&] { named[i] = guids_named_by(library, *roots[i].key.asset); });
    });
    std::set<Guid> used;
    for (std::set<Guid>& guids : named) used.merge(guids);
    std::vector<size_t> indices;
    for (size_t i = 0; i < roots.size(); ++i)
        if (!is_project_model(roots[i]) || !used.contains(roots[i].key.asset->guid)) indices.push_back(i);
    return indices;
}

std::vector<Root> roots_named_by(const Library& library, const Asset& asset) {
    std::vector<Root> roots;
    if (asset.is_built) return roots;
    Report().attempt(Level::info, {}, [&] {
        for (const Guid& guid : guids_named_by(library, asset)) {
            const Asset* named = guid ? library.find(guid) : nullptr;
            if (!named || named->built_in != BuiltIn::no) continue;
            const bool is_prefab = extension_of(named->source) == ".prefab";
            if (is_prefab || is_readable_model(library, *named) ||
                (named->meta_data && library.format(*named) == AssetFormat::imported))
                roots.push_back({is_prefab ? RootKind::prefab : RootKind::model,
                                 named->source,
                                 std::string(stem_of(named->source)),
                                 {named}});
        }
    });
    return roots;
}

} // namespace unprefab
