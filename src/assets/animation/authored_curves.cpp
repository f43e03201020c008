#include "assets/animation/clip_readers.hpp"
#include "assets/fields.hpp"
#include "base/byte_reader.hpp"
#include "base/error.hpp"

#include <algorithm>
#include <set>

namespace unprefab {
namespace {

constexpr std::string_view axes = "xyzw";

/// The names of the Animator's own curves, by their index.
std::map<std::string, size_t, std::less<>> muscle_indices() {
    using Names = std::initializer_list<std::string_view>;
    std::map<std::string, size_t, std::less<>> indices;
    const auto add = [&](Names prefixes, Names suffixes) {
        for (const std::string_view prefix : prefixes)
            for (const std::string_view suffix : suffixes)
                indices.emplace(fmt::format("{}{}", prefix, suffix), indices.size());
    };
    add({"Motion", "Root", "LeftFoot", "RightFoot", "LeftHand", "RightHand"},
        {"T.x", "T.y", "T.z", "Q.x", "Q.y", "Q.z", "Q.w"});
    add({"Spine ", "Chest ", "UpperChest "}, {"Front-Back", "Left-Right", "Twist Left-Right"});
    add({"Neck ", "Head "}, {"Nod Down-Up", "Tilt Left-Right", "Turn Left-Right"});
    add({"Left Eye ", "Right Eye "}, {"Down-Up", "In-Out"});
    add({"Jaw "}, {"Close", "Left-Right"});
    add({"Left ", "Right "}, {"Upper Leg Front-Back", "Upper Leg In-Out", "Upper Leg Twist In-Out", "Lower Leg Stretch",
                              "Lower Leg Twist In-Out", "Foot Up-Down", "Foot Twist In-Out", "Toes Up-Down"});
    add({"Left ", "Right "},
        {"Shoulder Down-Up", "Shoulder Front-Back", "Arm Down-Up", "Arm Front-Back", "Arm Twist In-Out",
         "Forearm Stretch", "Forearm Twist In-Out", "Hand Down-Up", "Hand In-Out"});
    add({"LeftHand.Thumb.", "LeftHand.Index.", "LeftHand.Middle.", "LeftHand.Ring.", "LeftHand.Little.",
         "RightHand.Thumb.", "RightHand.Index.", "RightHand.Middle.", "RightHand.Ring.", "RightHand.Little."},
        {"1 Stretched", "Spread", "2 Stretched", "3 Stretched"});
    add({"Spine",         "Chest",         "UpperChest",   "Neck",          "Head",          "LeftUpperLeg",
         "LeftLowerLeg",  "LeftFoot",      "LeftToes",     "RightUpperLeg", "RightLowerLeg", "RightFoot",
         "RightToes",     "LeftShoulder",  "LeftUpperArm", "LeftLowerArm",  "LeftHand",      "RightShoulder",
         "RightUpperArm", "RightLowerArm", "RightHand"},
        {"TDOF.x", "TDOF.y", "TDOF.z"});
    return indices;
}

/// One curve, or one for each component of keys that are vectors.
void read_keys(Value source, std::span<Curve> curves) {
    constexpr int64_t weighted_in = 1;
    constexpr int64_t weighted_out = 2;
    std::ranges::fill(curves, Curve());
    for (const Value key : source["m_Curve"]) {
        const float time = key["time"].real();
        const int64_t mode = key["weightedMode"].integer();
        for (size_t i = 0; i < curves.size(); ++i) {
            const auto part = [&](std::string_view name, float fallback = 0) {
                return (curves.size() == 1 ? key[name] : key[name][axes.substr(i, 1)]).real(fallback);
            };
            Curve::Tangents tangents{part("inSlope"), part("outSlope")};
            if (mode & weighted_in) tangents.in_weight = part("inWeight", Curve::plain_weight);
            if (mode & weighted_out) tangents.out_weight = part("outWeight", Curve::plain_weight);
            curves[i].times.push_back(time);
            curves[i].values.push_back(part("value", NAN));
            curves[i].tangents.push_back(tangents);
        }
    }
}

EulerOrder order_of(Value source) {
    return enum_of(source["m_RotationOrder"], EulerOrder::zyx, EulerOrder::zxy);
}

/// Two bits say which component is left out and one its sign. The one after it has 9 bits, the others 10.
Vec4 unpack_rotation(uint32_t bits) {
    const uint32_t omitted = bits & 3;
    const float sign = (bits & 4) ? -1 : 1;
    bits >>= 3;
    Vec4 rotation(0);
    for (uint32_t i = 0; i < 4; ++i) {
        if (i == omitted) continue;
        const uint32_t size = i == (omitted + 1) % 4 ? 9 : 10;
        const uint32_t largest = (1U << size) - 1;
        rotation[static_cast<int>(i)] = 2 * static_cast<float>(bits & largest) / static_cast<float>(largest) - 1;
        bits >>= size;
    }
    rotation[static_cast<int>(omitted)] = sign * std::sqrt(std::max(0.0F, 1 - glm::dot(rotation, rotation)));
    return rotation;
}

void read_compressed_rotation(Value source, std::array<Curve, 4>& curves) {
    constexpr double tick = 0.01;
    const Bytes time_bytes = source["m_Times"]["m_Data"].bytes();
    const Bytes value_bytes = source["m_Values"]["m_Data"].bytes();
    const Bytes slope_bytes = source["m_Slopes"]["m_Data"].bytes();
    const PackedBits packed_times = packed_bits_of(source["m_Times"], time_bytes);
    const PackedBits packed_slopes = packed_bits_of(source["m_Slopes"], slope_bytes);
    const size_t count = packed_times.count;
    if (count > value_bytes.size() / sizeof(uint32_t))
        fail(Code::damaged, "a compressed rotation curve has {} keys in {} bytes", count, value_bytes.size());

    // Outgoing slopes follow the incoming ones only where they differ.
    const size_t per_side = count * curves.size();
    const size_t outgoing = packed_slopes.count >= 2 * per_side ? per_side : 0;
    const std::vector<float> slopes = unpack_floats(packed_slopes, 0, per_side + outgoing);
    const std::vector<uint32_t> gaps = unpack_integers(packed_times, 0, count);
    ByteReader values(value_bytes);
    curves = {};
    double ticks = 0;
    for (size_t key = 0; key < count; ++key) {
        ticks += gaps[key];
        const Vec4 rotation = unpack_rotation(values.read<uint32_t>());
        for (size_t i = 0; i < curves.size(); ++i) {
            curves[i].times.push_back(static_cast<float>(ticks * tick));
            curves[i].values.push_back(rotation[static_cast<int>(i)]);
            curves[i].tangents.push_back({slopes[key * 4 + i], slopes[outgoing + key * 4 + i]});
        }
    }
}

PropertyCurve property_of(Value source) {
    constexpr std::string_view blend_shape = "blendShape.";
    constexpr std::string_view material = "material.";
    PropertyCurve property{CurveName::of(source["path"].text()), static_cast<ClassId>(source["classID"].integer())};
    std::string_view name = source["attribute"].text();
    if (name.starts_with(blend_shape)) {
        property.kind = PropertyCurve::Kind::blend_shape;
        name.remove_prefix(blend_shape.size());
    } else if (name.starts_with(material)) {
        property.kind = PropertyCurve::Kind::material;
        name.remove_prefix(material.size());
        const size_t part = name.size() > 2 && name[name.size() - 2] == '.'
                                ? std::string_view("rgbaxyzw").find(name.back())
                                : std::string_view::npos;
        if (part != std::string_view::npos) {
            property.component = static_cast<int>(part % 4);
            name.remove_suffix(2);
        }
    }
    property.name = CurveName::of(name);
    return property;
}

class AuthoredReader {
public:
    AuthoredReader(TransformTable& transforms, Clip& clip) : transforms_(transforms), clip_(clip) {}

    void read_whole_transforms(Value fields) {
        for (const Value source : fields["m_CompressedRotationCurves"])
            read_compressed_rotation(source, at(source["m_Path"]).rotation);
        for (const Value source : fields["m_RotationCurves"]) read_keys(source["curve"], at(source["path"]).rotation);
        for (const Value source : fields["m_PositionCurves"]) read_keys(source["curve"], at(source["path"]).position);
        for (const Value source : fields["m_ScaleCurves"]) read_keys(source["curve"], at(source["path"]).scale);
        for (const Value source : fields["m_EulerCurves"]) {
            TransformCurves& curves = at(source["path"]);
            read_keys(source["curve"], curves.euler);
            curves.euler_order = order_of(source["curve"]);
            with_whole_euler_.insert(&curves);
        }
    }

    void read_numbers(Value sources) {
        static const auto muscles = muscle_indices();
        for (const Value source : sources) {
            PropertyCurve property = property_of(source);
            const auto muscle =
                property.class_id == ClassId::animator ? muscles.find(property.name.text) : muscles.end();
            if (muscle != muscles.end()) {
                clip_.muscles.resize(Clip::muscle_count);
                read_keys(source["curve"], {&clip_.muscles[muscle->second], 1});
            } else if (!is_transform(property.class_id) || !read_transform_part(source, property.name.text)) {
                read_keys(source["curve"], {&property.curve, 1});
                clip_.properties.push_back(std::move(property));
            }
        }
    }

private:
    TransformCurves& at(Value path) {
        TransformCurves& curves = transforms_[name_hash(path.text())];
        curves.path = CurveName::of(path.text());
        return curves;
    }

    /// False if it is no part of a position, rotation or scale.
    bool read_transform_part(Value source, std::string_view attribute) {
        const size_t axis = attribute.empty() ? std::string_view::npos : axes.find(attribute.back());
        const bool is_euler = attribute.find("ocalEulerAngles") != std::string_view::npos;
        std::span<Curve> group;
        if (attribute.starts_with("m_LocalPosition.")) group = at(source["path"]).position;
        if (attribute.starts_with("m_LocalRotation.")) group = at(source["path"]).rotation;
        if (attribute.starts_with("m_LocalScale.")) group = at(source["path"]).scale;
        if (is_euler) group = at(source["path"]).euler;
        if (axis >= group.size()) return false;

        TransformCurves& curves = at(source["path"]);
        if (!group[axis].empty() || (group.data() == curves.rotation.data() && with_whole_euler_.contains(&curves)))
            return true;
        read_keys(source["curve"], group.subspan(axis, 1));
        if (is_euler) curves.euler_order = order_of(source["curve"]);
        return true;
    }

    TransformTable& transforms_;
    Clip& clip_;
    std::set<const TransformCurves*> with_whole_euler_;
};

} // namespace

void read_authored_curves(Value fields, TransformTable& transforms, Clip& clip) {
    AuthoredReader reader(transforms, clip);
    reader.read_whole_transforms(fields);
    reader.read_numbers(fields["m_FloatCurves"]);
    // The editor's curves repeat the others, unless a script wrote only them.
    if (transforms.empty() && clip.properties.empty() && clip.muscles.empty())
        reader.read_numbers(fields["m_EditorCurves"]);
    for (const Value source : fields["m_PPtrCurves"]) {
        PropertyCurve& property = clip.properties.emplace_back(property_of(source));
        property.kind = PropertyCurve::Kind::reference;
        for (const Value key : source["curve"])
            property.references.emplace_back(key["time"].real(), Reference::of(key["value"]));
    }
}

std::span<const std::string> muscle_names() {
    static const std::vector<std::string> names = [] {
        std::vector<std::string> ordered(Clip::muscle_count);
        for (const auto& [name, index] : muscle_indices()) ordered[index] = name;
        return ordered;
    }();
    return names;
}

} // namespace unprefab
