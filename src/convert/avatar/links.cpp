#include "convert/avatar/links.hpp"

#include "assets/animation/clip.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

constexpr ClassId parent_constraint{1773428102};
constexpr ClassId rotation_constraint{1818360609};

/// By its number in Unity's HumanBodyBones, where the upper chest comes last. A greater number stands for the root.
NodeIndex numbered_bone(const Figure& figure, int64_t number) {
    constexpr int64_t last = human_bone_count - 1;
    constexpr auto upper_chest = static_cast<int64_t>(HumanBone::upper_chest);
    if (number < 0 || number > last) return figure.root;
    return figure.bones[HumanBone(number == last ? upper_chest : number + (number >= upper_chest))];
}

Link merge_armature(const Figure& figure, const Part& part, const Component& script) {
    const Value target = script.fields["mergeTarget"];
    const std::string_view path = target["referencePath"].or_else(script.fields["mergeTargetPath"]).text();
    Link link{Link::Kind::merge, part.node_of(script.owner), part.node_at(script, target["targetObject"]),
              std::string(script.fields["prefix"].text()), std::string(script.fields["suffix"].text())};
    if ((link.target == no_node || link.target == link.node) && !path.empty())
        link.target = figure.follow_path(figure.root, path);
    return link;
}

Link bone_proxy(const Figure& figure, const Part& part, const Component& script) {
    enum Mode { unset, at_target, keeps_pose, keeps_rotation, keeps_position };
    const int64_t mode = script.fields["attachmentMode"].integer();
    const NodeIndex bone = numbered_bone(figure, script.fields["boneReference"].integer());
    const std::string_view path = script.fields["subPath"].text();
    return {.node = part.node_of(script.owner),
            .target = bone == figure.root && path.empty() ? no_node : figure.follow_path(bone, path),
            .takes_position = mode != keeps_pose && mode != keeps_position,
            .takes_rotation = mode != keeps_pose && mode != keeps_rotation};
}

/// The first of its choices that the avatar has.
NodeIndex armature_link_target(const Figure& figure, const Part& part, const Component& script, Value data) {
    for (const Value choice : data["linkTo"]) {
        const NodeIndex start = choice["useBone"].flag()  ? numbered_bone(figure, choice["bone"].integer())
                                : choice["useObj"].flag() ? part.node_at(script, choice["obj"])
                                                          : figure.root;
        const NodeIndex target = figure.follow_path(start, choice["offset"].text());
        if (target != no_node) return target;
    }
    if (data["linkTo"].size() != 0) return no_node;
    const std::string_view path = data["bonePathOnAvatar"].text();
    return path.empty() ? numbered_bone(figure, data["boneOnAvatar"].integer()) : figure.follow_path(figure.root, path);
}

/// Whether a skin outside it has a bone in it.
bool carries_skin(const Figure& figure, NodeIndex top) {
    for (NodeIndex node = 0; node < figure.scene.nodes.size(); ++node)
        if (const std::optional<uint32_t> skin = figure.scene.nodes[node].skin; skin && !figure.is_below(node, top))
            for (const NodeIndex joint : figure.scene.skins[*skin].joints)
                if (figure.is_below(joint, top)) return true;
    return false;
}

/// Before it had a flag for each choice, it had modes, and worked out those that were left at Auto.
Link armature_link(const Figure& figure, const Part& part, const Component& script, Value data) {
    enum Mode { reparent_root = 3, automatic };
    enum KeepsOffsets { by_mode, yes };
    const NodeIndex prop = part.node_at(script, data["propBone"]);
    const NodeIndex node = prop == no_node ? part.node_of(script.owner) : prop;
    const int64_t mode = data["linkMode"].integer();
    const bool merges = data["recursive"].flag(mode == automatic ? carries_skin(figure, node) : mode != reparent_root);
    const int64_t offsets = data["keepBoneOffsets2"].integer();
    const bool aligns = !data["keepBoneOffsets2"] ? !data["keepBoneOffsets"].flag(true)
                        : offsets == by_mode      ? merges
                                                  : offsets != yes;
    return {.kind = merges ? Link::Kind::merge : Link::Kind::parent,
            .node = node,
            .target = armature_link_target(figure, part, script, data),
            .suffix = std::string(data["removeBoneSuffix"].text()),
            .takes_position = data["alignPosition"].flag(aligns),
            .takes_rotation = data["alignRotation"].flag(aligns)};
}

/// VRCFury's features are managed references of one component.
std::vector<Link> armature_links(const Figure& figure, const Part& part, const Component& script) {
    const Value references = script.fields["references"];
    std::vector<Link> links;
    for (const Value feature : references["RefIds"].or_else(references))
        if (feature["type"]["class"].text() == "ArmatureLink")
            links.push_back(armature_link(figure, part, script, feature["data"]));
    return links;
}

bool affects_every_axis(Value fields) {
    for (const char axis : {'X', 'Y', 'Z'})
        for (const std::string_view flag :
             {"m_AffectTranslation", "m_AffectRotation", "AffectsPosition", "AffectsRotation"})
            if (!fields[fmt::format("{}{}", flag, axis)].flag(true)) return false;
    return true;
}

/// Nothing unless the parent constraint sets all of its object's position and rotation.
std::optional<Transform> offset_of(Value fields, Value source, size_t source_index) {
    if (!affects_every_axis(fields)) return std::nullopt;
    const Value position = fields["m_TranslationOffsets"].at(source_index).or_else(source["ParentPositionOffset"]);
    const Value angles = fields["m_RotationOffsets"].at(source_index).or_else(source["ParentRotationOffset"]);
    if (!position || fields["SolveInLocalSpace"].flag() || !is_finite(vec3_of(position) + vec3_of(angles)))
        return std::nullopt;
    return Transform{vec3_of(position), euler_rotation(vec3_of(angles))};
}

/// Unity's own, or VRChat's twin of it.
std::vector<Link> constraint(const Figure& figure, const Part& part, const Component& component) {
    const Value fields = component.fields;
    if (!fields["m_Active"].or_else(fields["m_IsContraintActive"]).or_else(fields["IsActive"]).flag()) return {};
    const bool moves = component.class_id == parent_constraint || fields["AffectsPositionX"];
    const NodeIndex node = part.node_at(component, fields["TargetTransform"]);
    Link link{moves ? Link::Kind::parent : Link::Kind::rotation,
              node == no_node ? part.node_of(component.owner) : node};
    link.is_constraint = true;
    for (size_t axis = 0; axis < link.axes.size(); ++axis)
        link.axes[axis] = fields[fmt::format("m_AffectRotation{}", "XYZ"[axis])]
                              .or_else(fields[fmt::format("AffectsRotation{}", "XYZ"[axis])])
                              .flag(true);

    const auto turning_axes = std::ranges::count(link.axes, true);
    if (!moves && turning_axes == 0) return {};

    const Value sources = fields["m_Sources"].or_else(fields["Sources"]);
    const size_t count = std::min<size_t>(sources.size(), sources["totalLength"].integer(sources.size()));
    float heaviest = 0;
    float total = 0;
    for (size_t i = 0; i < count; ++i) {
        const Value source = sources.at(i);
        const float weight = source["weight"].or_else(source["Weight"]).real();
        if (!(weight > 0)) continue;
        total += weight;
        if (weight < heaviest) continue;
        heaviest = weight;
        link.target = part.node_at(component, source["sourceTransform"].or_else(source["SourceTransform"]));
        link.offset = offset_of(fields, source, i);
    }
    link.weight =
        std::min(fields["m_Weight"].or_else(fields["GlobalWeight"]).real(1) * heaviest / std::max(total, 1.F), 1.F);
    if (!(link.weight > 0)) return {};
    if (link.offset) link.offset = figure.context.settings.mirror(*link.offset);
    if (heaviest < total || (moves && link.weight < 1)) {
        link.offset.reset();
        figure.report(Level::warning, Code::approximated, part, component,
                      "a constraint that blends between places follows its heaviest source alone");
    }
    if (moves && !affects_every_axis(fields))
        figure.report(Level::warning, Code::approximated, part, component,
                      "a parent constraint on some axes follows its source on all");
    if (!moves && turning_axes == 2)
        figure.report(Level::warning, Code::approximated, part, component,
                      "a rotation constraint on two axes turns about all three, since VRM has only one or all");
    return {link};
}

} // namespace

bool is_linking_constraint(ClassId class_id) {
    return class_id == parent_constraint || class_id == rotation_constraint;
}

std::vector<Link> links_of(const Figure& figure, const Part& part, const Component& component) {
    const Value fields = component.fields;
    if (is_linking_constraint(component.class_id)) return constraint(figure, part, component);
    if (component.class_id != ClassId::mono_behaviour) return {};
    if (fields["mergeTarget"] && fields["prefix"]) return {merge_armature(figure, part, component)};
    if (fields["boneReference"] && fields["subPath"]) return {bone_proxy(figure, part, component)};
    if (fields["GlobalWeight"] && fields["AffectsRotationX"] && !fields["AimAxis"])
        return constraint(figure, part, component);
    return armature_links(figure, part, component);
}

} // namespace unprefab
