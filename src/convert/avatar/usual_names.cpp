#include "convert/avatar/usual_names.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "convert/avatar/expressions.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// `shapes` lists choices with spaces between them, the best first. A choice is one shape, or several joined by `+`,
/// and may end in `*` and a weight. Letter case and punctuation do not count.
struct NamedShapes {
    std::string_view expression;
    std::string_view shapes;
    /// Otherwise each of these that the avatar has: the eyes, the mouth and the brows.
    std::array<std::string_view, 3> parts;
};

/// VRChat's, VRoid's, MMD's and the commonest free names.
constexpr NamedShapes usual_presets[] = {
    {"aa", "vAA FclMthA あ visemeAA mouthA MthA kuchiA aa A mouthOpen jawOpen"},
    {"ee", "vE vEE FclMthE え visemeE mouthE MthE kuchiE ee E"},
    {"ih", "vIH FclMthI い visemeI visemeIH mouthI MthI kuchiI ih I"},
    {"oh", "vOH FclMthO お visemeO visemeOH mouthO MthO kuchiO oh O mouthFunnel"},
    {"ou", "vOU FclMthU う visemeU visemeOU mouthU MthU kuchiU ou U mouthPucker"},
    {"blinkLeft", "blinkLeft blinkL FclEyeCloseL ウィンク２ ウィンク2 eyeBlinkLeft eyeBlinkL eyeClosedLeft eyeCloseL "
                  "eyeCloseLeft eyeTojiL eyeWinkL2 eyeWinkL winkL winkLeft まばたき左 まばたきL ウィンク ウインク"},
    {"blinkRight",
     "blinkRight blinkR FclEyeCloseR ｳｨﾝｸ２右 ウィンク２右 ウィンク2右 eyeBlinkRight eyeBlinkR eyeClosedRight "
     "eyeCloseR eyeCloseRight eyeTojiR eyeWinkR2 eyeWinkR winkR winkRight まばたき右 まばたきR ウィンク右 "
     "ウインク右"},
    {"blink", "blink FclEyeClose まばたき eyeBlink blinkBoth eyesClosed eyeClosed eyeClose eyesClose eyeToji mabataki "
              "瞬き 目閉じ eyeDefC blinkLeft+blinkRight blinkL+blinkR eyeBlinkLeft+eyeBlinkRight eyeBlinkL+eyeBlinkR "
              "eyeClosedLeft+eyeClosedRight eyeCloseL+eyeCloseR"},
    {"lookUp", "lookUp eyeLookUp eyesLookUp lookingUp 目上 eyeLookUpLeft+eyeLookUpRight eyeLookUpL+eyeLookUpR"},
    {"lookDown",
     "lookDown eyeLookDown eyesLookDown lookingDown 目下 eyeLookDownLeft+eyeLookDownRight eyeLookDownL+eyeLookDownR"},
    {"lookLeft", "lookLeft eyeLookLeft eyesLookLeft 目左 eyeLookOutLeft+eyeLookInRight eyeLookOutL+eyeLookInR"},
    {"lookRight", "lookRight eyeLookRight eyesLookRight 目右 eyeLookInLeft+eyeLookOutRight eyeLookInL+eyeLookOutR"},
    {"happy",
     "FclAllJoy joy happy 喜び 喜",
     {"笑い eyeSmile eyeSmile1 eyeNico eyeJoy eyeHappy eyeWarai",
      "にっこり mouthSmile MthSmile1 mouthJoy 口角上げ mouthSmileLeft+mouthSmileRight smile",
      "にこり browSmile eyebrowSmile BlwSmile1"}},
    {"angry",
     "FclAllAngry allAngry faceAngry",
     {"eyeAngry eyeAng1 キリッ", "mouthAngry MthAng1 不機嫌 ∧ mouthGrimace",
      "怒り browAngry browsAngry eyebrowAngry mayuAngry BlwAng1 angry anger browsDown eyebrowDown "
      "browDownLeft+browDownRight"}},
    {"sad",
     "FclAllSorrow sorrow 悲しみ 哀",
     {"eyeSad eyeSorrow eyeConf", "mouthSad mouthFrown MthConf 口角下げ mouthFrownLeft+mouthFrownRight",
      "困る browSad eyebrowSad browsWorried eyebrowTrouble mayuKomaru BlwConf sad browInnerUp"}},
    {"relaxed", "FclAllFun fun relaxed relax 楽", {"なごみ eyeCalm eyeNagomi eyeSmile2", "MthSmile2 ω", "BlwSmile2"}},
    {"surprised",
     "FclAllSurprised surprised surprise 驚き",
     {"びっくり eyeSurprised eyeBikkuri eyeSap eyeWideLeft+eyeWideRight", "mouthSurprised MthSap",
      "browSurprised browsUp browUp eyebrowUp BlwSap"}},
};

/// ARKit's 52, with their Unified Expressions. `#` stands for Left and for Right.
constexpr NamedShapes tracked_shapes[] = {
    {"eyeBlink#", "EyeClosed#"},
    {"eyeLookUp#"},
    {"eyeLookDown#"},
    {"eyeLookIn#"},
    {"eyeLookOut#"},
    {"eyeSquint#", "EyeSquint*0.5"},
    {"eyeWide#", "EyeWide*0.5"},
    {"browDown#", "BrowLowerer#+BrowPinch# BrowLowerer# BrowDown*0.5"},
    {"browInnerUp", "BrowInnerUpLeft+BrowInnerUpRight"},
    {"browOuterUp#", "BrowUp#"},
    {"cheekPuff", "CheekPuffLeft+CheekPuffRight"},
    {"cheekSquint#", "CheekSquint*0.5"},
    {"noseSneer#", "NoseSneer*0.5"},
    {"jawOpen"},
    {"jawForward"},
    {"jaw#"},
    {"mouthClose", "MouthClosed"},
    {"mouthFunnel", "LipFunnel LipFunnelUpper+LipFunnelLower "
                    "LipFunnelUpperLeft+LipFunnelUpperRight+LipFunnelLowerLeft+LipFunnelLowerRight"},
    {"mouthPucker", "LipPucker LipPuckerUpper+LipPuckerLower "
                    "LipPuckerUpperLeft+LipPuckerUpperRight+LipPuckerLowerLeft+LipPuckerLowerRight"},
    {"mouth#", "MouthUpper#+MouthLower#"},
    {"mouthSmile#", "MouthCornerPull# MouthSmile*0.5"},
    {"mouthFrown#", "MouthSad# MouthFrown*0.5 MouthSad*0.5"},
    {"mouthDimple#", "MouthDimple*0.5"},
    {"mouthStretch#", "MouthStretch*0.5"},
    {"mouthRollUpper", "LipSuckUpper LipSuckUpperLeft+LipSuckUpperRight"},
    {"mouthRollLower", "LipSuckLower LipSuckLowerLeft+LipSuckLowerRight"},
    {"mouthShrugUpper", "MouthRaiserUpper"},
    {"mouthShrugLower", "MouthRaiserLower"},
    {"mouthPress#", "MouthPress*0.5"},
    {"mouthLowerDown#", "MouthLowerDown*0.5"},
    {"mouthUpperUp#", "MouthUpperUp*0.5"},
    {"tongueOut"},
};

std::string shape_key(std::string_view name) {
    std::string key = match_key(name);
    std::erase_if(key, [](char letter) { return std::string_view(" _.-/").find(letter) != std::string_view::npos; });
    return key;
}

std::string with_side(std::string_view text, std::string_view side) {
    std::string result;
    for (const char letter : text) letter == '#' ? result += side : result += letter;
    return result;
}

class ShapeIndex {
public:
    explicit ShapeIndex(const Figure& figure) : figure_(figure) {
        for (NodeIndex node = 0; node < figure.scene.nodes.size(); ++node) {
            const std::span<const MorphTarget> targets = targets_of(figure, node);
            for (size_t target = 0; target < targets.size(); ++target)
                shapes_[shape_key(targets[target].name)].emplace(node, target);
            // Exporters and authors put a prefix first: "blendShape1.", "vrc.", "eye/", "M_F00_000_00_Fcl_".
            for (size_t target = 0; target < targets.size(); ++target) {
                const std::string_view name = targets[target].name;
                for (size_t start = 1; start < name.size(); ++start)
                    if (name[start - 1] == '.' || name[start - 1] == '/' || name.substr(start).starts_with("Fcl_"))
                        shapes_[shape_key(name.substr(start))].emplace(node, target);
            }
        }
    }

    /// Of the first of the choices whose shapes all exist, on every mesh that has them.
    std::vector<Expression::Bind> binds_of(std::string_view choices) const {
        for (const std::string_view choice : split(choices, ' ')) {
            const size_t star = choice.find('*');
            const float weight = star == std::string_view::npos ? 1 : parse_real(choice.substr(star + 1)).value_or(1);
            const std::vector<std::string_view> names = split(choice.substr(0, star), '+');
            if (choice.empty() ||
                !std::ranges::all_of(names, [&](auto name) { return shapes_.contains(shape_key(name)); }))
                continue;
            std::vector<Expression::Bind> binds;
            for (const std::string_view name : names)
                for (const auto& [node, target] : shapes_.at(shape_key(name)))
                    binds.emplace_back(bind_of(figure_, node, target)).weight *= weight;
            return binds;
        }
        return {};
    }

private:
    const Figure& figure_;
    /// The target on each node, by the key of its name or of an ending of that.
    std::map<std::string, std::map<NodeIndex, size_t>> shapes_;
};

/// Programs look for the whole set before they drive any, so the missing ones are there too, and empty.
void add_tracked_expressions(Avatar& avatar, const ShapeIndex& shapes) {
    constexpr ptrdiff_t fewest_for_a_set = 10;
    std::vector<Expression> found;
    std::vector<Expression> by_own_name;
    for (const NamedShapes& row : tracked_shapes) {
        for (const std::string_view side : {"Left", "Right"}) {
            const std::string name = with_side(row.expression, side);
            if (name == row.expression && side == "Right") continue;
            const std::string own = fmt::format("{} {}", name, with_side(row.expression, side.substr(0, 1)));
            by_own_name.push_back({.name = name, .binds = shapes.binds_of(own), .is_tracked = true});
            found.emplace_back(by_own_name.back()).binds = shapes.binds_of(own + " " + with_side(row.shapes, side));
        }
    }
    const bool is_set = std::ssize(found) - std::ranges::count_if(found, &Expression::empty) >= fewest_for_a_set;
    for (Expression& expression : is_set ? found : by_own_name)
        if ((is_set || !expression.empty()) && !find_expression(avatar, expression.name))
            avatar.expressions.push_back(std::move(expression));
}

} // namespace

std::string_view emotion_in(std::string_view clip_name) {
    constexpr std::pair<std::string_view, std::string_view> emotions[] = {
        {"surprised", "surpris shock bikkuri odoro 驚 びっくり"},
        {"angry", "angry anger ikari 怒"},
        {"sad", "sad sorrow cry kanashi 泣 悲 困"},
        {"relaxed", "relax calm nagomi suya なごみ 楽"},
        {"happy", "smile joy happy laugh egao nico niko 笑 喜 にこ にっこり"}};
    const std::string key = match_key(clip_name);
    for (const auto& [preset, words] : emotions)
        for (const std::string_view word : split(words, ' '))
            if (key.find(word) != std::string::npos) return preset;
    return {};
}

void add_expressions_by_names(Figure& figure) {
    const ShapeIndex shapes(figure);
    for (const NamedShapes& row : usual_presets) {
        Expression expression{std::string(row.expression), shapes.binds_of(row.shapes)};
        if (expression.empty())
            for (const std::string_view part : row.parts)
                std::ranges::copy(shapes.binds_of(part), std::back_inserter(expression.binds));
        add_expression(figure.avatar, std::move(expression));
    }
    add_tracked_expressions(figure.avatar, shapes);
}

} // namespace unprefab
