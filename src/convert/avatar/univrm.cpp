#include "convert/avatar/univrm.hpp"

#include "assets/fields.hpp"
#include "base/text.hpp"
#include "convert/avatar/expressions.hpp"
#include "convert/safe_numbers.hpp"
#include "scene/material.hpp"

#include <algorithm>

namespace unprefab {
namespace {

class UniVrmReader {
public:
    UniVrmReader(Figure& figure, const Part& body) : figure_(figure), avatar_(figure.avatar), body_(body) {}

    void read_version_0() {
        for (const Component* script : body_.components) {
            if (body_.node_of(script->owner) != figure_.root) continue;
            const Value fields = script->fields;
            if (fields["VerticalDown"]["CurveYRangeDegree"]) read_look_at(fields, !fields["HorizontalInner"]);
            if (!fields["FirstPersonOffset"]) continue;
            set_view_point(body_.node_at(*script, fields["FirstPersonBone"]), fields["FirstPersonOffset"]);
            for (const Value row : fields["Renderers"]) add_first_person(body_.node_at(*script, row["Renderer"]), row);
        }
        const std::optional<Object> list = univrm_asset(figure_, body_, "BlendShapeAvatar");
        if (!list) return;
        // The presets first, since a custom clip may have the name of one.
        for (const bool presets : {true, false})
            for (const Value reference : list->fields["Clips"]) {
                const std::optional<Object> clip = clip_at(*list, reference);
                const int64_t number = clip ? clip->fields["Preset"].integer() : 0;
                const bool is_preset = number > 0 && number < std::ssize(expression_presets);
                if (!clip || is_preset != presets) continue;
                add_clip(is_preset ? expression_presets[number - 1].name : clip->fields["BlendShapeName"].text(),
                         *clip);
            }
    }

    void read_version_1() {
        const std::optional<Object> vrm = univrm_asset(figure_, body_, "Vrm");
        if (!vrm) return;
        if (const Value look = vrm->fields["LookAt"]) {
            read_look_at(look, look["LookAtType"].flag());
            set_view_point(no_node, look["OffsetFromHead"]);
        }
        for (const Value row : vrm->fields["FirstPerson"]["Renderers"])
            add_first_person(figure_.follow_path(figure_.root, row["Renderer"].text()), row);
        for (const Value member : vrm->fields["Expression"])
            if (preset_named(member.key()))
                if (const std::optional<Object> clip = clip_at(*vrm, member)) add_clip(member.key(), *clip);
        for (const Value reference : vrm->fields["Expression"]["CustomClips"])
            if (const std::optional<Object> clip = clip_at(*vrm, reference)) add_clip(clip->name(), *clip);
    }

private:
    std::optional<Object> clip_at(const Object& from, Value reference) const {
        const Library& library = figure_.context.library;
        std::optional<Object> clip;
        figure_.context.report.attempt(Level::warning, {body_.source}, [&] {
            if (const auto key = library.resolve(*from.key.asset, reference)) clip = library.read(*key);
        });
        return clip;
    }

    void read_look_at(Value fields, bool uses_expressions) {
        constexpr std::string_view names[] = {"HorizontalInner", "HorizontalOuter", "VerticalDown", "VerticalUp"};
        LookAt& look_at = avatar_.look_at.emplace(LookAt{uses_expressions});
        for (size_t direction = 0; direction < look_at.ranges.size(); ++direction) {
            const Value saved = fields[names[direction]].or_else(fields["Horizontal"]);
            LookAt::Range& range = look_at.ranges[direction];
            range.input = bounded(saved["CurveXRangeDegree"], range.input, 0, 180);
            range.output = bounded(saved["CurveYRangeDegree"], uses_expressions ? 1 : range.output, 0, 180);
            for (const Value key : saved["Curve"]["m_Curve"])
                for (const std::string_view part : {"time", "value", "inSlope", "outSlope"})
                    range.curve.push_back(finite_or_zero(key[part].real()));
            // The outer slopes do not count.
            const std::vector<float>& keys = range.curve;
            if (keys.size() == 8 && keys == std::vector<float>{0, 0, keys[2], 1, 1, 1, 1, keys[7]}) range.curve.clear();
        }
    }

    /// `bone` is no_node for the head.
    void set_view_point(NodeIndex bone, Value offset) {
        const Vec3 from_bone = figure_.context.settings.mirror(finite_or_zero(vec3_of(offset)));
        avatar_.view_point =
            figure_.world(bone == no_node ? figure_.bones[HumanBone::head] : bone) * Vec4(from_bone, 1);
    }

    void add_first_person(NodeIndex node, Value row) {
        if (node != no_node && figure_.scene.nodes[node].mesh)
            avatar_.first_person.emplace_back(
                node, enum_of(row["FirstPersonFlag"], FirstPerson::first_person_only, FirstPerson::automatic));
    }

    const Material* material_named(std::string_view name) const {
        for (const Node& node : figure_.scene.nodes)
            if (node.mesh)
                for (const Primitive& primitive : figure_.scene.meshes[*node.mesh].primitives)
                    if (primitive.material && primitive.material->name == name) return primitive.material.get();
        return nullptr;
    }

    /// A row of either version's lists. False if VRM has no such change, or the avatar no such material.
    bool add_material_change(Expression& expression, Value row) const {
        const Material* material = material_named(row["MaterialName"].text());
        const Vec4 value =
            row["Scaling"] ? Vec4(vec2_of(row["Scaling"]), vec2_of(row["Offset"])) : vec4_of(row["TargetValue"]);
        if (!material || !is_finite(value)) return false;
        const std::string_view property = row["Scaling"] ? "_MainTex_ST" : row["ValueName"].text();
        if (property.starts_with("_MainTex_ST")) {
            // With _S or _T it changes one axis.
            const Vec2 changed(!property.ends_with("_T"), !property.ends_with("_S"));
            const Vec4 own = to_tiling(material->base_color_map.scale, material->base_color_map.offset);
            expression.uvs.push_back(from_tiling(material->name, glm::mix(own, value, Vec4(changed, changed))));
            return true;
        }
        const int64_t number =
            row["BindType"].integer(std::ranges::find(color_properties, property) - color_properties);
        if (number < 0 || number >= std::ssize(color_properties)) return false;
        const auto color = static_cast<MaterialColor>(number);
        expression.colors.push_back({material->name, color, from_saved_color(color, glm::max(value, 0.F))});
        return true;
    }

    void add_clip(std::string_view name, const Object& clip) {
        using enum Expression::Override;
        const Value fields = clip.fields;
        Expression expression{.name = std::string(name),
                              .is_binary = fields["IsBinary"].flag(),
                              .blink = enum_of(fields["OverrideBlink"], blend, none),
                              .look_at = enum_of(fields["OverrideLookAt"], blend, none),
                              .mouth = enum_of(fields["OverrideMouth"], blend, none)};
        bool is_whole = fields["NodeTransformBindings"].size() == 0;
        for (const Value row : fields["Values"].or_else(fields["MorphTargetBindings"])) {
            const NodeIndex node = figure_.follow_path(figure_.root, row["RelativePath"].text());
            const auto target = static_cast<uint32_t>(row["Index"].integer());
            const float weight = finite_or_zero(row["Weight"].real()) / (fields["Values"] ? 100 : 1);
            if (target < targets_of(figure_, node).size())
                expression.binds.push_back(bind_of(figure_, node, target, weight));
            else
                is_whole = false;
        }
        for (const std::string_view list : {"MaterialValues", "MaterialColorBindings", "MaterialUVBindings"})
            for (const Value row : fields[list]) is_whole &= add_material_change(expression, row);
        if (!is_whole)
            figure_.context.report.warn(Code::approximated, {body_.source, name},
                                        "an expression lacks a blend shape or material that is not drawn, or a change "
                                        "that VRM cannot say");
        const ExpressionPreset* preset = preset_named(name);
        if (!preset || find_expression(avatar_, preset->name))
            return add_custom_expression(avatar_, std::move(expression));
        expression.name = preset->name;
        add_expression(avatar_, std::move(expression));
    }

    Figure& figure_;
    Avatar& avatar_;
    const Part& body_;
};

/// Whether the constraints lead from `source` back to `node`.
bool closes_circle(const Avatar& avatar, NodeIndex node, NodeIndex source) {
    for (size_t step = 0; step <= avatar.constraints.size() && source != node; ++step) {
        const auto next = std::ranges::find(avatar.constraints, source, [](const auto& entry) { return entry.first; });
        if (next == avatar.constraints.end()) return false;
        source = next->second.source;
    }
    return true;
}

} // namespace

std::optional<Object> univrm_asset(const Figure& figure, const Part& body, std::string_view field) {
    for (const Component* script : body.components)
        if (body.node_of(script->owner) == figure.root && script->class_id == ClassId::mono_behaviour)
            if (const std::optional<ObjectKey> key = body.hierarchy.asset_at(*script, script->fields[field]))
                return figure.context.library.read(*key);
    return std::nullopt;
}

void read_univrm_face(Figure& figure, const Part& body) {
    UniVrmReader reader(figure, body);
    figure.context.report.attempt(Level::warning, {body.source}, [&] { reader.read_version_1(); });
    figure.context.report.attempt(Level::warning, {body.source}, [&] { reader.read_version_0(); });
}

void read_univrm_constraints(Figure& figure, const Part& part) {
    for (const Component* script : part.components) {
        const Value fields = script->fields;
        const NodeIndex node = part.node_of(script->owner);
        RotationConstraint constraint{part.node_at(*script, fields["Source"]), bounded(fields["Weight"], 1, 0, 1)};
        if (constraint.source == no_node || !fields["Weight"]) continue;
        if (fields["RollAxis"]) constraint.roll_axis = bounded(fields["RollAxis"], 0, 0, 2);
        if (fields["AimAxis"]) {
            // +X, -X, +Y and so on.
            const auto number = static_cast<int>(bounded(fields["AimAxis"], 0, 0, 5));
            Vec3 axis(0);
            axis[number / 2] = number % 2 == 0 ? 1 : -1;
            constraint.aim_axis = figure.context.settings.mirror(axis);
        }
        if (closes_circle(figure.avatar, node, constraint.source) ||
            std::ranges::count(figure.avatar.constraints, node, [](const auto& entry) { return entry.first; }) != 0)
            figure.report(Level::warning, Code::not_converted, part, *script,
                          "a constraint is left out, since it depends on itself or its object has one already");
        else
            figure.avatar.constraints.emplace_back(node, constraint);
    }
}

} // namespace unprefab
