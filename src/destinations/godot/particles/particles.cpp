#include "destinations/godot/particles/particles.hpp"

#include "convert/mesh/mesh.hpp"
#include "convert/source_asset.hpp"
#include "destinations/godot/nodes/layers.hpp"
#include "destinations/godot/particles/process.hpp"
#include "destinations/godot/particles/varying.hpp"
#include "destinations/godot/resources/materials.hpp"
#include "destinations/godot/resources/meshes.hpp"
#include "scene/material.hpp"

#include <algorithm>

namespace unprefab::godot {
namespace {

using RenderMode = ParticleRenderer::Mode;

/// One Godot emitter: so many particles, spread over the start of a cycle. Times are in seconds.
struct Emission {
    float count = 0;
    float span = 0;
    float cycle = 0;
};

std::vector<Emission> emissions_of(ParticleSource& source) {
    const FieldView settings = source.settings;
    const FieldView module = settings["EmissionModule"];
    const float life = source.lifetime();
    const float duration = std::max(VaryingNumber(settings["lengthInSec"], 5).mean(), 0.01F);
    const bool loops = settings["looping"].number() != 0;
    std::vector<Emission> emissions;
    const auto add = [&](float count, float span, float delay) {
        if (count <= 0) return;
        if (delay > 0.1F) source.losses.insert("it starts without its delay");
        if (!loops) emissions.push_back({count, span, span > life ? span : life});
        // A cycle cannot be shorter than a life, so bursts that overlap become a stream.
        else if (duration < life || span >= duration)
            emissions.push_back({count * life / duration, life, life});
        else
            emissions.push_back({count, span, duration});
    };

    const float delay = VaryingNumber(settings["startDelay"]).mean();
    const VaryingNumber rate(module["rateOverTime"] ? module["rateOverTime"] : module["rate"]);
    add(rate.mean() * duration, duration, loops ? 0 : delay);
    if (rate.is_curve()) source.losses.insert("it emits at its mean rate");
    if (VaryingNumber(module["rateOverDistance"]).mean() > 0)
        source.losses.insert("its emission over distance was left out");

    constexpr size_t most_bursts = 8;
    for (size_t i = 0; i < most_bursts && static_cast<double>(i) < module["m_BurstCount"].number(); ++i) {
        // Before Unity 5.6 each burst had numbered fields.
        const FieldView burst = module["m_Bursts"].at(i);
        const FieldView count = !burst                ? module[fmt::format("cnt{}", i)]
                                : burst["countCurve"] ? burst["countCurve"]
                                                      : burst["maxCount"];
        const float time = VaryingNumber(burst ? burst["time"] : module[fmt::format("time{}", i)]).mean();
        const float interval = std::max(VaryingNumber(burst["repeatInterval"]).mean(), 0.01F);
        const float most_cycles = std::max(std::ceil((duration - time) / interval), 1.0F);
        const float wanted_cycles = VaryingNumber(burst["cycleCount"], 1).mean();
        const float cycles = wanted_cycles <= 0 ? most_cycles : std::min(wanted_cycles, most_cycles);
        add(VaryingNumber(count).mean() * cycles * VaryingNumber(burst["probability"], 1).mean(),
            (cycles - 1) * interval, delay + time);
    }
    return emissions;
}

/// Unity lays a stretched particle's U along its way, and Godot a particle's Y.
Mesh streak_mesh(float length) {
    Geometry quad{.submeshes = {{.indices = {0, 1, 2, 2, 1, 3}}}};
    for (const Vec2 corner : {Vec2(0, 0), Vec2(1, 0), Vec2(0, 1), Vec2(1, 1)}) {
        quad.positions.emplace_back(0.5F - corner.y, -length * corner.x, 0);
        quad.normals.emplace_back(0, 0, 1);
        quad.uvs[0].push_back(corner);
    }
    return {"Streak", std::make_shared<const Geometry>(std::move(quad)), {{0}}};
}

/// Null if nothing is drawn.
ResourcePtr particle_mesh(Builder& builder, ParticleSource& source, const ParticleRenderer& renderer) {
    constexpr int faces_up = 1;
    const FieldView initial = source.settings["InitialModule"];
    const float size = std::max(VaryingNumber(initial["startSize"], 1).mean(), 1e-4F);
    const float height =
        initial["size3D"].number() != 0 ? rounded(VaryingNumber(initial["startSizeY"], 1).mean() / size) : 1;
    if (renderer.mode == RenderMode::stretched)
        return mesh_resource(
            builder.project,
            streak_mesh(rounded(height * renderer.length_scale +
                                renderer.velocity_scale * VaryingNumber(initial["startSpeed"]).mean() / size)));
    if (renderer.mode != RenderMode::mesh)
        return embedded_resource(
            "QuadMesh",
            Properties()
                .set("size", Vec2(1, height), Vec2(1))
                .set("orientation", renderer.mode == RenderMode::horizontal ? Variant(faces_up) : Variant()));
    ResourcePtr resource;
    if (renderer.mesh.asset)
        builder.context.report.attempt(Level::warning, {builder.source, renderer.mesh.path}, [&] {
            const ConvertedMesh data = convert_mesh(builder.context, key_of(renderer.mesh));
            Mesh mesh{.name = data->name, .geometry = geometry_of(data), .source = renderer.mesh};
            for (uint32_t i = 0; i < data->geometry.submeshes.size(); ++i)
                if (!data->geometry.submeshes[i].indices.empty()) mesh.primitives.push_back({i});
            resource = mesh_resource(builder.project, mesh);
        });
    return resource;
}

ResourcePtr particle_material(Builder& builder, ParticleSource& source, const ParticleRenderer& renderer) {
    constexpr int about_y = 2;
    constexpr int as_particles = 3;
    const Material plain;
    Properties properties = standard_material(builder.project, renderer.material ? *renderer.material : plain);
    properties.replace("vertex_color_use_as_albedo", true).replace("vertex_color_is_srgb", true);
    const Vec2 tiles = source.tiles();
    if (renderer.mode == RenderMode::billboard || renderer.mode == RenderMode::vertical) {
        const bool is_upright = renderer.mode == RenderMode::vertical && tiles == Vec2(1);
        properties.set("billboard_mode", is_upright ? about_y : as_particles).set("billboard_keep_scale", true);
        if (!is_upright)
            properties.set("particles_anim_h_frames", static_cast<int>(tiles.x))
                .set("particles_anim_v_frames", static_cast<int>(tiles.y))
                .set("particles_anim_loop", true);
    } else if (tiles != Vec2(1)) {
        properties.replace("uv1_scale", Vec3(1.0F / tiles, 1));
        source.losses.insert("it shows one frame of its texture sheet, which Godot plays only on billboards");
    }
    if (renderer.mode == RenderMode::stretched) properties.replace("cull_mode", 2);
    return embedded_resource("StandardMaterial3D", std::move(properties));
}

/// What all emitters of a system have alike.
Properties shared_properties(Builder& builder, ParticleSource& source) {
    constexpr int along_velocity = 3;
    const FieldView settings = source.settings;
    // Unity 5.5 turned a flag for local space into a number for which 0 is local space.
    const bool is_local =
        (settings["moveWithTransform"].number() == 0) == static_cast<bool>(settings["simulationSpeed"]);
    const float reach = particle_reach(source);
    Properties properties;
    properties
        .set("layers", render_layer_bit(builder.scene.nodes[builder.scene.nodes[source.system.node].parent].layer), 1)
        .set("cast_shadow", 0)
        .set("speed_scale",
             VaryingNumber(settings["simulationSpeed"] ? settings["simulationSpeed"] : settings["speed"], 1).mean(),
             1.0F)
        .set("local_coords", is_local, false)
        .set("visibility_aabb", Variant::box(Vec3(-reach), Vec3(reach)));
    if (const std::optional<ParticleRenderer>& renderer = source.system.renderer;
        renderer && renderer->mode != RenderMode::none)
        properties.set("transform_align", renderer->mode == RenderMode::stretched ? along_velocity : 0, 0)
            .set("material_override", particle_material(builder, source, *renderer))
            .set("draw_pass_1", particle_mesh(builder, source, *renderer));
    return properties;
}

void set_emission(ParticleSource& source, const Emission& emission, bool emits, Properties& properties) {
    constexpr float most_particles = 100'000;
    const FieldView settings = source.settings;
    const bool loops = settings["looping"].number() != 0;
    const float limit =
        VaryingNumber(settings["InitialModule"]["maxNumParticles"], 1000).mean() * emission.cycle / source.lifetime();
    properties
        .set("amount", static_cast<int>(std::clamp(std::round(std::min(emission.count, limit)), 1.0F, most_particles)),
             8)
        .set("lifetime", rounded(emission.cycle), 1.0F)
        .set("one_shot", !loops, false)
        .set("preprocess", loops && settings["prewarm"].number() != 0 ? rounded(std::min(emission.cycle, 30.0F)) : 0.0F,
             0.0F)
        .set("explosiveness", rounded(std::max(1 - emission.span / emission.cycle, 0.0F)), 0.0F)
        .set("emitting", emits && settings["playOnAwake"].number(1) != 0, true)
        .set("process_material", process_material(source, emission.cycle));
}

void note_other_modules(ParticleSource& source) {
    constexpr std::string_view known[] = {"InitialModule",  "ShapeModule",        "EmissionModule", "SizeModule",
                                          "RotationModule", "ColorModule",        "UVModule",       "VelocityModule",
                                          "ForceModule",    "ClampVelocityModule"};
    for (const FieldView module : source.settings)
        if (module.key().ends_with("Module") && std::ranges::count(known, module.key()) == 0)
            source.losses.insert(fmt::format("its {} was left out", module.key()));
}

} // namespace

void add_particles(Builder& builder) {
    for (const ParticleSystem& system : builder.scene.particle_systems)
        if (builder.scene.is_flat)
            builder.warn(Code::not_converted, system.node, "a particle system in a 2D scene was left out");
    builder.for_each_part(Part::Kind::particles, [&](NodeIndex, const Part& part) {
        const ParticleSystem& system = builder.scene.particle_systems[part.index];
        ParticleSource source{system, system.settings.root(), builder.context.settings.mirror, builder.game.gravity};
        const Properties shared = shared_properties(builder, source);
        std::vector<Emission> emissions = emissions_of(source);
        const bool emits = !emissions.empty();
        // A script emits, or it only holds other systems.
        if (!emits) emissions.push_back({8, 0, source.lifetime()});
        for (const Emission& emission : emissions) {
            const TreeIndex node =
                &emission == emissions.data()
                    ? part.tree_node
                    : builder.add(part.tree_node, {.object = part.object,
                                                   .role = Role::extra,
                                                   .type = "GPUParticles3D",
                                                   .wanted_name = "Burst",
                                                   .switched_off = Properties().set("emitting", false, true)});
            for (const Property& property : shared)
                builder.properties(node).set(property.name, property.value, property.usual);
            set_emission(source, emission, emits, builder.properties(node));
        }
        note_other_modules(source);
        for (const std::string& loss : source.losses)
            builder.warn(Code::approximated, part.node, "a particle system: " + loss);
    });
}

} // namespace unprefab::godot
