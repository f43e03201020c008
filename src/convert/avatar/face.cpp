#include "convert/avatar/face.hpp"

#include "formats/value_math.hpp"

#include <glm/trigonometric.hpp>

#include "convert/avatar/expressions.hpp"
#include "convert/avatar/options.hpp"
#include "convert/avatar/univrm.hpp"
#include "convert/avatar/usual_names.hpp"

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
constexpr std::string_view eyelid_presets[] = {"blink", "lookUp", "lookDown"};

class DescriptorReader {
public:
    DescriptorReader(Figure& figure, const Part& body, const Component& descriptor)
        : figure_(figure), body_(body), descriptor_(descriptor), fields_(descriptor.fields) {}

    void read_mouth() {
        const NodeIndex node = body_.node_at(descriptor_, fields_["VisemeSkinnedMesh"]);
        const auto add_named = [&](std::string_view expression, std::string_view shape) {
            if (shape.empty() || shape == "-none-") return;
            add(expression, node, target_named(targets_of(figure_, node), shape));
        };
        const auto style = static_cast<LipSync>(fields_["lipSync"].integer());
        if (style == LipSync::jaw_bone)
            warn("lip sync by a jaw bone is left out, since VRM's expressions move no bones");
        if (style == LipSync::jaw_shape) add_named("aa", fields_["MouthOpenBlendShapeName"].text());
        if (style == LipSync::visemes)
            for (size_t i = 0; i < std::size(visemes); ++i)
                add_named(visemes[i], fields_["VisemeBlendShapes"].at(i).text());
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
            const float degrees = glm::degrees(2 * std::acos(std::min(std::abs(cosine), 1.F)));
            // The eyes point straight at their target until they reach the end of their range.
            return degrees > 0 ? LookAt::Range{degrees, degrees} : LookAt::Range{.output = 0};
        };
        if (!figure_.avatar.look_at)
            figure_.avatar.look_at = {.ranges = {turn("eyesLookingRight"), turn("eyesLookingLeft"),
                                                 turn("eyesLookingDown"), turn("eyesLookingUp")}};

        const auto lids = static_cast<Eyelids>(eyes["eyelidType"].integer());
        if (lids == Eyelids::bones) warn("eyelid bones are left out, since VRM's expressions move no bones");
        if (lids != Eyelids::shapes) return;
        const auto shapes = eyes["eyelidsBlendshapes"].numbers<int32_t>();
        for (size_t i = 0; i < std::min(shapes.size(), std::size(eyelid_presets)); ++i)
            if (shapes[i] >= 0)
                add(eyelid_presets[i], body_.node_at(descriptor_, eyes["eyelidsSkinnedMesh"]), shapes[i]);
    }

private:
    void add(std::string_view name, NodeIndex node, size_t target) {
        if (target < targets_of(figure_, node).size())
            add_expression(figure_.avatar, {std::string(name), {bind_of(figure_, node, target)}});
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

void add_gesture_faces(Avatar& avatar, std::vector<Expression> faces) {
    for (Expression& face : faces) {
        const std::string_view emotion = face.name == "blink" ? "blink" : emotion_in(face.name);
        if (emotion.empty() || find_expression(avatar, emotion)) {
            add_custom_expression(avatar, std::move(face));
        } else {
            face.name = emotion;
            add_expression(avatar, std::move(face));
        }
    }
}

void apply_expression_options(Figure& figure, const Part& body) {
    for (const ExpressionOption& option : parse_expressions(figure.context.settings.avatar)) {
        const ExpressionPreset* preset = preset_named(option.name);
        Expression expression{preset ? std::string(preset->name) : option.name};
        for (const auto& [shape, weight] : option.shapes) {
            const size_t before = expression.binds.size();
            for (NodeIndex node = 0; node < figure.scene.nodes.size(); ++node)
                if (const size_t target = target_named(targets_of(figure, node), shape);
                    target < targets_of(figure, node).size())
                    expression.binds.push_back(bind_of(figure, node, target, weight));
            if (expression.binds.size() == before)
                figure.context.report.warn(
                    Code::no_match, {body.source},
                    fmt::format("--expression {}: no drawn mesh has the blend shape {}", option.name, shape));
        }
        if (expression.empty() && !option.shapes.empty()) continue;
        if (const Expression* old = find_expression(figure.avatar, expression.name)) {
            expression.is_tracked = old->is_tracked;
            figure.avatar.expressions.erase(figure.avatar.expressions.begin() +
                                            (old - figure.avatar.expressions.data()));
        }
        add_expression(figure.avatar, std::move(expression));
    }
}

/// The sum over all vertices of the dot product of the two expressions' moves.
float shared_movement(const Figure& figure, const Expression& first, const Expression& second) {
    float sum = 0;
    for (const Expression::Bind& a : first.binds) {
        for (const Expression::Bind& b : second.binds) {
            if (a.node != b.node) continue;
            const MorphTarget& one = targets_of(figure, a.node)[a.target];
            const MorphTarget& other = targets_of(figure, b.node)[b.target];
            for (size_t i = 0, j = 0; i < one.vertices.size(); ++i) {
                while (j < other.vertices.size() && other.vertices[j] < one.vertices[i]) ++j;
                if (j < other.vertices.size() && other.vertices[j] == one.vertices[i])
                    sum += a.weight * b.weight * glm::dot(one.positions[i], other.positions[j]);
            }
        }
    }
    return sum;
}

/// A blink on top of a face that lowers the lids would push them through the cheeks.
void hold_back_blinks(Figure& figure, std::span<const std::string> set_by_author) {
    constexpr float share_of_a_blink = 0.3F;
    const Expression* blink = find_expression(figure.avatar, "blink");
    if (!blink) return;
    const float whole = shared_movement(figure, *blink, *blink);
    for (Expression& face : figure.avatar.expressions) {
        const bool is_automatic = face.is_tracked || face.name.starts_with("blink") || face.name.starts_with("look") ||
                                  std::ranges::count(visemes, face.name) != 0;
        if (!is_automatic && std::ranges::count(set_by_author, face.name) == 0 &&
            shared_movement(figure, face, *blink) > share_of_a_blink * whole)
            face.blink = Expression::Override::blend;
    }
}

void look_by_expressions_without_eyes(Figure& figure) {
    Avatar& avatar = figure.avatar;
    if (figure.bones[left_eye] != no_node || !find_expression(avatar, "lookLeft")) return;
    if (avatar.look_at && avatar.look_at->uses_expressions) return;
    avatar.look_at.emplace(LookAt{.uses_expressions = true}).ranges.fill({.output = 1});
}

void report_missing_expressions(const Figure& figure, const Part& body) {
    for (const std::string_view name : {"aa", "blink"})
        if (!find_expression(figure.avatar, name))
            figure.context.report.warn(
                Code::not_converted, {body.source},
                fmt::format("no blend shape was found for the expression {0}; --expression {0}=SHAPE names one", name));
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

void read_face(Figure& figure, const Part& body, std::vector<Expression> gesture_faces) {
    Avatar& avatar = figure.avatar;
    const auto descriptor = std::ranges::find_if(body.components, [&](const Component* component) {
        return body.node_of(component->owner) == figure.root && is_avatar_descriptor(*component);
    });
    avatar.view_point = between_eyes(figure);
    if (descriptor != body.components.end()) {
        // It is in metres, whatever the avatar's scale.
        const Vec3 view_point = figure.context.settings.mirror(vec3_of((*descriptor)->fields["ViewPosition"]));
        if (is_finite(view_point)) avatar.view_point = view_point;
    }

    read_univrm_face(figure, body);
    std::vector<std::string> set_by_author(avatar.expressions.size());
    std::ranges::transform(avatar.expressions, set_by_author.begin(), &Expression::name);
    if (descriptor != body.components.end()) {
        DescriptorReader reader(figure, body, **descriptor);
        reader.read_mouth();
        figure.context.report.attempt(Level::warning, {body.source}, [&] { reader.read_eyes(); });
    }
    add_gesture_faces(avatar, std::move(gesture_faces));
    add_expressions_by_names(figure);
    apply_expression_options(figure, body);

    hold_back_blinks(figure, set_by_author);
    look_by_expressions_without_eyes(figure);
    report_missing_expressions(figure, body);
}

} // namespace unprefab
