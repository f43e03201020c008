#include "assets/built_roots.hpp"

#include "assets/addressables/addressables.hpp"
#include "assets/container_names.hpp"
#include "assets/model/model_formats.hpp"
#include "base/text.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

struct Findings {
    std::vector<Root> roots;
    std::vector<ObjectKey> meshes;
    std::vector<ObjectKey> used_meshes;
};

bool can_use_a_mesh(ClassId id) {
    return id == ClassId::mesh_filter || id == ClassId::skinned_mesh_renderer || id == ClassId::mesh_collider ||
           id == ClassId::particle_system_renderer || id == ClassId::mesh_renderer;
}

/// The last two name meshes that only add channels, such as the UVs of realtime lighting, to a renderer's own.
constexpr std::string_view mesh_fields[] = {"m_Mesh", "m_AdditionalVertexStreams", "m_EnlightenVertexStream"};

Root root_of(const Library& library, ObjectKey key, bool is_mesh, const ContainerNames& names) {
    const ObjectFile& file = library.objects(*key.asset);
    const std::optional<size_t> index = file.find(key.id);
    Root root{.kind = RootKind::prefab, .name = index ? file.name(*index) : "", .key = key, .is_mesh = is_mesh};
    const auto named = names.find(key);
    root.source = named != names.end() ? named->second : fmt::format("{}/{}", key.asset->source, root.name);
    if (is_mesh || is_model_name(root.source)) root.kind = RootKind::model;
    return root;
}

void examine(const Library& library, const Asset& asset, const ContainerNames& names, Findings& found) {
    const ObjectFile& file = library.objects(asset);
    const auto named = names.find({&asset});
    const bool is_scene = named != names.end() ||
                          std::ranges::count(file.objects(), ClassId::render_settings, &ObjectInfo::class_id) != 0;
    if (is_scene) {
        const std::string& source = named != names.end() ? named->second : asset.source;
        found.roots.push_back({RootKind::scene, source, std::string(stem_of(source)), {&asset}});
    }
    for (size_t index = 0; index < file.objects().size(); ++index) {
        const ObjectInfo& info = file.objects()[index];
        if (info.class_id == ClassId::mesh) found.meshes.push_back({&asset, info.id});
        if (can_use_a_mesh(info.class_id)) {
            // What is wrong with it is reported when its root is converted.
            Report().attempt(Level::info, {}, [&] {
                Arena arena;
                const Value fields = file.read(index, arena);
                for (const std::string_view name : mesh_fields)
                    if (const auto mesh = library.resolve(asset, fields[name])) found.used_meshes.push_back(*mesh);
            });
        }
        if (is_scene || !is_transform(info.class_id)) continue;
        library.report().attempt(Level::warning, {asset.source}, [&] {
            Arena arena;
            const Value fields = file.read(index, arena);
            const Reference owner = Reference::of(fields["m_GameObject"]);
            if (Reference::of(fields["m_Father"]).is_null() && !owner.is_null() && owner.is_local())
                library.report().attempt(Level::error, {asset.source}, [&] {
                    found.roots.push_back(root_of(library, {&asset, owner.id}, false, names));
                });
        });
    }
}

void add_keys(const Library& library, Root& root) {
    const Addressables::Address& address = library.addressables().address_of(*root.key.asset, root.source);
    root.keys = address.keys;
    const bool is_number = root.source.find_first_not_of("0123456789abcdefABCDEF") == std::string::npos;
    if (!is_number || address.primary_key.empty()) return;
    root.address = address.primary_key;
    if (root.kind == RootKind::scene) root.name = stem_of(root.address);
}

} // namespace

std::vector<Root> find_built_roots(const Library& library) {
    const ContainerNames names = read_container_names(library);
    const std::vector<const Asset*> files = readable_built_files(library);
    std::vector<Findings> findings(files.size());
    library.pool().for_each(files.size(), [&](size_t i) { examine(library, *files[i], names, findings[i]); });

    std::set<ObjectKey> used;
    for (const Findings& found : findings) used.insert(found.used_meshes.begin(), found.used_meshes.end());
    std::vector<Root> roots;
    for (Findings& found : findings) {
        std::ranges::move(found.roots, std::back_inserter(roots));
        for (const ObjectKey& mesh : found.meshes) {
            if (used.contains(mesh) || equal_ignoring_case(mesh.asset->source, "unity default resources")) continue;
            library.report().attempt(Level::warning, {mesh.asset->source},
                                     [&] { roots.push_back(root_of(library, mesh, true, names)); });
        }
    }
    for (Root& root : roots) add_keys(library, root);
    return roots;
}

} // namespace unprefab
