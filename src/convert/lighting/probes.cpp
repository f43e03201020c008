#include "convert/lighting/probes.hpp"

#include "base/json_writer.hpp"
#include "convert/safe_numbers.hpp"
#include "formats/value_math.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// Unity works the basis function's constant and the cosine lobe of a diffuse surface into each coefficient.
struct Basis {
    float factor;
    bool is_odd_in_x;
    bool is_odd_in_z;
};
constexpr Basis bases[] = {
    {0.282095F, false, false},         // 1
    {0.488603F * 2 / 3, false, false}, // y
    {0.488603F * 2 / 3, false, true},  // z
    {0.488603F * 2 / 3, true, false},  // x
    {1.092548F / 4, true, false},      // xy
    {1.092548F / 4, false, true},      // yz
    {0.315392F / 4, false, false},     // 3zz - 1
    {1.092548F / 4, true, true},       // xz
    {0.546274F / 4, false, false},     // xx - yy
};

/// Unity also lists the open cells outside the hull, whose last corner is negative.
void write_tetrahedra(JsonWriter& json, Value tetrahedra, size_t probes) {
    json.key("tetrahedra").begin_array();
    for (const Value cell : tetrahedra) {
        const std::array corners{cell["indices[0]"].integer(-1), cell["indices[1]"].integer(-1),
                                 cell["indices[2]"].integer(-1), cell["indices[3]"].integer(-1)};
        if (std::ranges::all_of(corners, [&](int64_t corner) { return static_cast<uint64_t>(corner) < probes; }))
            json.array(corners);
    }
    json.end_array();
}

} // namespace

Harmonics harmonics_of(Value saved, const Mirror& mirror) {
    constexpr size_t count = std::size(bases);
    Harmonics harmonics{};
    for (size_t i = 0; i < count; ++i) {
        const bool turns = mirror.axis() == Mirror::Axis::x ? bases[i].is_odd_in_x : bases[i].is_odd_in_z;
        const Vec3 color(saved.at(i).real(), saved.at(count + i).real(), saved.at(2 * count + i).real());
        harmonics[i] = finite_or_zero(color / (turns ? -bases[i].factor : bases[i].factor));
    }
    return harmonics;
}

AttachmentPtr attach_light_probes(Context& context, ObjectKey probes, std::string_view name) {
    const Mirror& mirror = context.settings.mirror;
    const Object object = context.library.read(probes);
    const Value positions = object.fields["m_Data"]["m_Positions"];
    const Value coefficients = object.fields["m_BakedCoefficients"];
    if (coefficients.size() == 0) return nullptr;
    if (positions.size() != coefficients.size())
        fail(Code::damaged, "the light probes have {} positions but {} sets of coefficients", positions.size(),
             coefficients.size());
    JsonWriter json;
    json.begin_object().member("format", 1).key("positions").begin_array();
    for (const Value position : positions) json.value(mirror(finite_or_zero(vec3_of(position))));
    json.end_array().key("harmonics").begin_array();
    for (const Value harmonics : coefficients) json.array(harmonics_of(harmonics, mirror));
    write_tetrahedra(json.end_array(), object.fields["m_Data"]["m_Tetrahedralization"]["m_Tetrahedra"],
                     positions.size());
    const Bytes file(json.end_object().take());
    return context.attach("lighting", fmt::format("{}-probes", name), ".json", file);
}

} // namespace unprefab
