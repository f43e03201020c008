#include "convert/mesh/mesh.hpp"

#include "base/trace.hpp"
#include "convert/mesh/lone_skeleton.hpp"
#include "convert/permanent_ids.hpp"
#include "convert/source_asset.hpp"
#include "scene/repair.hpp"

#include <deque>

namespace unprefab {
namespace {

/// A whole game's meshes do not fit in memory, so only the recent ones outlive the scenes that use them.
class MeshCache {
public:
    struct Slot {
        std::mutex mutex;
        std::weak_ptr<const MeshData> mesh;
        std::exception_ptr failure;
        bool is_reported = false;
        trace::Cached trace;
    };

    Slot& slot(ObjectKey key) {
        const std::scoped_lock lock(mutex_);
        return slots_[key];
    }

    void retain(ConvertedMesh mesh) {
        constexpr size_t most_vertices = 4'000'000;
        const std::scoped_lock lock(mutex_);
        vertices_ += mesh->geometry.positions.size();
        recent_.push_back(std::move(mesh));
        for (; vertices_ > most_vertices; recent_.pop_front()) vertices_ -= recent_.front()->geometry.positions.size();
    }

private:
    std::mutex mutex_;
    std::map<ObjectKey, Slot> slots_;
    std::deque<ConvertedMesh> recent_;
    size_t vertices_ = 0;
};

ConvertedMesh load_and_convert(const Context& context, ObjectKey key, Report& report) {
    const auto loaded = in_file(key.asset->source, [&] { return load_mesh(context.library, key, report); });
    return convert_mesh(context, *loaded, {key.asset->source, loaded->name}, report);
}

} // namespace

ConvertedMesh convert_mesh(const Context& context, MeshData mesh, Subject subject, Report& report) {
    context.settings.mirror.apply(mesh.geometry);
    for (const std::string_view mended : repair(mesh.geometry))
        report.warn(Code::repaired, subject, std::string(mended));
    return std::make_shared<const MeshData>(std::move(mesh));
}

ConvertedMesh convert_mesh(Context& context, ObjectKey key) {
    MeshCache& cache = context.cache<MeshCache>();
    MeshCache::Slot& slot = cache.slot(key);
    const std::scoped_lock lock(slot.mutex);
    ConvertedMesh mesh = slot.mesh.lock();
    if (!mesh && !slot.failure) {
        try {
            Report repeated;
            const bool is_first = !std::exchange(slot.is_reported, true);
            const trace::Scope scope = is_first ? slot.trace.computing() : trace::Scope(nullptr);
            slot.mesh = mesh = load_and_convert(context, key, is_first ? context.report : repeated);
            cache.retain(mesh);
        } catch (const Error&) {
            slot.failure = std::current_exception();
        }
    }
    slot.trace.use();
    if (slot.failure) std::rethrow_exception(slot.failure);
    return mesh;
}

Scene convert_lone_mesh(Context& context, ObjectKey key) {
    const ConvertedMesh converted = load_and_convert(context, key, context.report);
    Scene scene{.name = converted->name};
    Node& node = scene.nodes.emplace_back(Node{.name = converted->name, .id = derived_id(*key.asset, {&key.id, 1})});
    Mesh mesh{.name = converted->name, .geometry = geometry_of(converted), .source = source_asset(key)};
    for (uint32_t submesh = 0; submesh < mesh.geometry->submeshes.size(); ++submesh)
        if (!mesh.geometry->submeshes[submesh].indices.empty()) mesh.primitives.push_back({submesh});
    if (mesh.primitives.empty()) {
        context.report.inform(Code::not_drawn, {key.asset->source, mesh.name}, "the mesh has no faces");
        return scene;
    }
    node.mesh = 0;
    scene.meshes.push_back(std::move(mesh));
    if (!converted->geometry.skin.empty()) add_lone_skeleton(context, key, *converted, scene);
    return scene;
}

} // namespace unprefab
