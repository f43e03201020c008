#include "convert/avatar/face.hpp"

#include "base/text.hpp"
#include "formats/value_math.hpp"

#include <glm/trigonometric.hpp>

#include <algorithm>

namespace unprefab {
namespace {

using enum HumanBone;

// These have the descriptor's numbers.
enum class LipSync { automatic, jaw_bone, jaw_shape, visemes };
enum class Eyelids { none, bones, shapes };

/// In the descriptor's order. The last five are presets of VRM.
constexpr std::string_view visemes[] = {"sil", "PP", "FF", "TH", "DD", "kk", "CH", "SS",
                                        "nn",  "RR", "aa", "ee", "ih", "oh", "ou"};
constexpr size_t first_preset_viseme = 10;
constexpr std::string_view eyelid_presets[] = {"blink", "lookUp", "lookDown"};

/// A preset, and what VRChat, VRoid and MMD call its blend shape.
constexpr std::array<std::string_view, 4> usual_shapes[] = {
    {"aa", "vrc.v_aa", "Fcl_MTH_A", "あ"},
    {"ee", "vrc.v_e", "Fcl_MTH_E", "え"},
    {"ih", "vrc.v_ih", "Fcl_MTH_I", "い"},
    {"oh", "vrc.v_oh", "Fcl_MTH_O", "お"},
    {"ou", "vrc.v_ou", "Fcl_MTH_U", "う"},
    {"blink", "vrc.blink", "Fcl_EYE_Close", "まばたき"},
    {"blinkLeft", "vrc.blink_left", "Fcl_EYE_Close_L", "ウィンク２"},
    {"blinkRight", "vrc.blink_right", "Fcl_EYE_Close_R", "ｳｨﾝｸ２右"},
};

std::span<const MorphTarget> targets_of(const Figure& figure, NodeIndex node) {
    if (node == no_node || !figure.scene.nodes[node].mesh || !figure.scene.nodes[node].is_written) return {};
    return figure.scene.meshes[*figure.scene.nodes[node].mesh].geometry->morph_targets;
}

/// The number of targets if there is none of that name.
size_t target_named(std::span<const MorphTarget> targets, std::string_view name) {
    return std::ranges::find_if(targets,
                                [&](const MorphTarget& target) { return equal_ignoring_case(target.name, name); }) -
           targets.begin();
}

/// What the default weight has baked in is not added a second time.
Expression::Bind bind_of(const Figure& figure, NodeIndex node, size_t target, float weight = 1) {
    const std::vector<float>& weights = figure.scene.nodes[node].morph_weights;
    return {node, static_cast<uint32_t>(target),
            std::clamp(weight - (weights.empty() ? 0 : weights[target]), 0.F, 1.F)};
}

class DescriptorReader {
public:
    DescriptorReader(Figure& figure, const Part& body, const Component& descriptor)
        : figure_(figure), body_(body), descriptor_(descriptor), fields_(descriptor.fields) {}

    void read_mouth() {
        const NodeIndex node = body_.node_at(descriptor_, fields_["VisemeSkinnedMesh"]);
        const auto add_named = [&](std::string_view expression, bool is_preset, std::string_view shape) {
            if (shape.empty() || shape == "-none-") return;
            add(expression, is_preset, node, target_named(targets_of(figure_, node), shape));
        };
        const auto style = static_cast<LipSync>(fields_["lipSync"].integer());
        if (style == LipSync::jaw_bone)
            warn("lip sync by a jaw bone is left out, since VRM's expressions move no bones");
        if (style == LipSync::jaw_shape) add_named("aa", true, fields_["MouthOpenBlendShapeName"].text());
        if (style == LipSync::visemes)
            for (size_t i = 0; i < std::size(visemes); ++i)
                add_named(visemes[i], i >= first_preset_viseme, fields_["VisemeBlendShapes"].at(i).text());
    }

    void read_eyes() {
        if (!fields_["enableEyeLook"].flag()) return;
        const Value eyes = fields_["customEyeLookSettings"];
        for (const auto& [bone, field] : {std::pair(left_eye, "leftEye"), std::pair(right_eye, "rightEye")}) {
            const NodeIndex node = body_.node_at(descriptor_, eyes[field]);
            if (figure_.is_below(node, figure_.bones[head]) && !figure_.is_human_bone(node)) figure_.bones[bone] = node;
        }
        const auto turn = [&](std::string_view field) {
            const float cosine = glm::dot(quat_of(eyes["eyesLookingStraight"]["left"]), quat_of(eyes[field]["left"]));
            return glm::degrees(2 * std::acos(std::min(std::abs(cosine), 1.F)));
        };
        figure_.avatar.eye_range = {turn("eyesLookingRight"), turn("eyesLookingLeft"), turn("eyesLookingDown"),
                                    turn("eyesLookingUp")};

        const auto lids = static_cast<Eyelids>(eyes["eyelidType"].integer());
        if (lids == Eyelids::bones) warn("eyelid bones are left out, since VRM's expressions move no bones");
        if (lids != Eyelids::shapes) return;
        const auto shapes = eyes["eyelidsBlendshapes"].numbers<int32_t>();
        for (size_t i = 0; i < std::min(shapes.size(), std::size(eyelid_presets)); ++i)
            if (shapes[i] >= 0)
                add(eyelid_presets[i], true, body_.node_at(descriptor_, eyes["eyelidsSkinnedMesh"]), shapes[i]);
    }

private:
    void add(std::string_view name, bool is_preset, NodeIndex node, size_t target) {
        if (target < targets_of(figure_, node).size())
            figure_.avatar.expressions.push_back({std::string(name), is_preset, {bind_of(figure_, node, target)}});
        else
            warn(fmt::format("the expression {} is left out, since no drawn mesh has its blend shape", name));
    }

    void warn(std::string message) const {
        figure_.report(Level::warning, Code::not_converted, body_, descriptor_, std::move(message));
    }

    Figure& figure_;
    const Part& body_;
    const Component& descriptor_;
    Value fields_;
};

/// One of UniVRM's BlendShapeClips, whose presets go by their numbers in VRM 0.
void add_vrm_expression(Figure& figure, const Part& body, Value clip) {
    constexpr std::string_view presets[] = {"",       "neutral",  "aa",       "ih",        "ou",        "ee",
                                            "oh",     "blink",    "happy",    "angry",     "sad",       "relaxed",
                                            "lookUp", "lookDown", "lookLeft", "lookRight", "blinkLeft", "blinkRight"};
    const int64_t preset = clip["Preset"].integer();
    const bool is_preset = preset > 0 && preset < std::ssize(presets);
    Expression expression{std::string(is_preset ? presets[preset] : clip["BlendShapeName"].text()), is_preset};
    for (const Value value : clip["Values"]) {
        const NodeIndex node = figure.follow_path(figure.root, value["RelativePath"].text());
        const auto target = static_cast<uint32_t>(value["Index"].integer());
        const float weight = value["Weight"].real() / 100;
        if (target < targets_of(figure, node).size() && weight > 0)
            expression.binds.push_back(bind_of(figure, node, target, weight));
    }
    if (expression.binds.size() != clip["Values"].size() || clip["MaterialValues"].size() != 0)
        figure.context.report.warn(Code::approximated, {body.source, expression.name},
                                   "an expression lacks its material changes, or blend shapes that no drawn mesh has");
    if (!expression.binds.empty() && !expression.name.empty() &&
        std::ranges::count(figure.avatar.expressions, expression.name, &Expression::name) == 0)
        figure.avatar.expressions.push_back(std::move(expression));
}

void add_vrm_expressions(Figure& figure, const Part& body, const Component& proxy) {
    const Library& library = figure.context.library;
    const std::optional<ObjectKey> key = body.hierarchy.asset_at(proxy, proxy.fields["BlendShapeAvatar"]);
    if (!key) return;
    const Object list = library.read(*key);
    for (const Value reference : list.fields["Clips"])
        if (const std::optional<ObjectKey> clip = library.follow(*key->asset, reference, {body.source}))
            add_vrm_expression(figure, body, library.read(*clip).fields);
}

void add_usual_expressions(Figure& figure) {
    for (const std::array<std::string_view, 4>& row : usual_shapes) {
        Expression expression{std::string(row[0])};
        if (std::ranges::count(figure.avatar.expressions, expression.name, &Expression::name) != 0) continue;
        for (NodeIndex node = 0; node < figure.scene.nodes.size(); ++node) {
            const std::span<const MorphTarget> targets = targets_of(figure, node);
            for (const std::string_view name : row) {
                const size_t target = target_named(targets, name);
                if (target == targets.size()) continue;
                expression.binds.push_back(bind_of(figure, node, target));
                break;
            }
        }
        if (!expression.binds.empty()) figure.avatar.expressions.push_back(std::move(expression));
    }
}

Vec3 between_eyes(const Figure& figure) {
    const bool has_eyes = figure.bones[left_eye] != no_node && figure.bones[right_eye] != no_node;
    return (figure.world(figure.bones[has_eyes ? left_eye : head])[3] +
            figure.world(figure.bones[has_eyes ? right_eye : head])[3]) /
           2.F;
}

} // namespace

bool is_avatar_descriptor(const Component& component) {
    return component.class_id == ClassId::mono_behaviour && component.fields["ViewPosition"] &&
           component.fields["lipSync"];
}

void read_face(Figure& figure, const Part& body) {
    figure.avatar.view_point = between_eyes(figure);
    for (const Component* component : body.components) {
        if (body.node_of(component->owner) != figure.root || !is_avatar_descriptor(*component)) continue;
        // It is in metres, whatever the avatar's scale.
        const Vec3 view_point = figure.context.settings.mirror(vec3_of(component->fields["ViewPosition"]));
        if (is_finite(view_point)) figure.avatar.view_point = view_point;
        DescriptorReader reader(figure, body, *component);
        reader.read_mouth();
        figure.context.report.attempt(Level::warning, {body.source}, [&] { reader.read_eyes(); });
        break;
    }
    for (const Component* component : body.components)
        if (body.node_of(component->owner) == figure.root && component->fields["BlendShapeAvatar"])
            figure.context.report.attempt(Level::warning, {body.source},
                                          [&] { add_vrm_expressions(figure, body, *component); });
    add_usual_expressions(figure);
}

} // namespace unprefab
