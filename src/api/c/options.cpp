#include "api/c/job.hpp"

#include "base/error.hpp"
#include "base/text.hpp"

#include <climits>
#include <map>
#include <variant>

namespace unprefab {
namespace {

using Setter = std::function<void(const std::string& value)>;

template <class T>
Setter one_of(T& target, std::map<std::string, T> meanings) {
    return [&target, meanings = std::move(meanings)](const std::string& value) {
        const auto found = meanings.find(value);
        if (found != meanings.end()) {
            target = found->second;
            return;
        }
        std::string words;
        for (const auto& meaning : meanings) words += (words.empty() ? "" : ", ") + meaning.first;
        fail(Code::unrecognised, "{} is not one of {}", value, words);
    };
}

Setter flag(bool& target) {
    return one_of(target, {{"true", true}, {"false", false}});
}

template <class T>
Setter number(T& target, int64_t most) {
    return [&target, most](const std::string& value) {
        const int64_t parsed = parse_integer(value).value_or(-1);
        if (parsed < 0 || parsed > most) fail(Code::unrecognised, "{} is not a number from 0 to {}", value, most);
        target = static_cast<T>(parsed);
    };
}

using Target = std::variant<std::string*, std::vector<std::string>*, Setter>;

std::map<std::string_view, Target> targets_in(unprefab_job& job) {

    using Axis = ConvertOptions::Axis;
    using Lod = ConvertOptions::Lod;
    constexpr int most_jobs = 1024;
    Inputs& inputs = job.inputs;
    ConvertOptions& convert = job.convert;
    std::map<std::string, ConvertOptions::Format> format_names;
    for (const FormatInfo& format : formats()) format_names.emplace(format.name, format.format);
    return {{"input", &inputs.paths},
            {"select", &inputs.select},
            {"id-table", &inputs.id_tables},
            {"layouts", &inputs.layouts},
            {"assemblies", &inputs.assemblies},
            {"unity-version", &inputs.unity_version},
            {"name-encoding", &inputs.name_encoding},
            {"blender", &inputs.blender},
            {"jobs", number(inputs.jobs, most_jobs)},
            {"memory", number(inputs.memory, INT64_MAX)},
            {"recipe", &inputs.recipe},
            {"recipe-folder", &inputs.recipe_folder},
            {"output", &convert.output},
            {"format", one_of(convert.format, format_names)},
            {"mirror", one_of(convert.mirror, {{"x", Axis::x}, {"z", Axis::z}})},
            {"embed", flag(convert.embed)},
            {"inactive", one_of(convert.keep_inactive, {{"drop", false}, {"keep", true}})},
            {"keep-origin", flag(convert.keep_origin)},
            {"attach", &convert.outfits},
            {"lod", one_of(convert.lod, {{"first", Lod::first}, {"all", Lod::all}})},
            {"instancing", flag(convert.instancing)},
            {"no-colliders", flag(convert.no_colliders)},
            {"combine", &convert.combine},
            {"grid", flag(convert.grid)},
            {"object", &convert.objects},
            {"name-id", &convert.named_ids},
            {"vertex-colors", &convert.vertex_colors},
            {"no-animations", flag(convert.no_animations)},
            {"root-motion", one_of(convert.keep_root_motion, {{"keep", true}, {"drop", false}})},
            {"clip", &convert.clips},
            {"max-texture-size", number(convert.max_texture_size, INT_MAX)},
            {"custom-shader", &convert.custom_shaders},
            {"force", flag(convert.force)},
            {"prune", flag(convert.prune)},
            {"apply-scale", flag(convert.apply_scale)},
            {"share", flag(convert.share)},
            {"blender-extras", flag(convert.blender_extras)},
            {"animations", one_of(convert.animations_once, {{"each", false}, {"once", true}})},
            {"expression", &convert.expressions},
            {"parameter", &convert.parameters},
            {"avatar-name", &convert.avatar_name},
            {"author", &convert.authors},
            {"license", &convert.license},
            {"thumbnail", &convert.thumbnail},
            {"type", &job.extract.types},
            {"raw", flag(job.extract.raw)}};
}

} // namespace

void set_option(unprefab_job& job, std::string_view option, const std::string& value) {
    const std::map<std::string_view, Target> targets = targets_in(job);
    const auto found = targets.find(option);
    in_file(option, [&] {
        if (found == targets.end()) fail(Code::unrecognised, "there is no such option");
        if (const auto* text = std::get_if<std::string*>(&found->second)) **text = value;
        if (const auto* texts = std::get_if<std::vector<std::string>*>(&found->second)) (*texts)->push_back(value);
        if (const auto* set = std::get_if<Setter>(&found->second)) (*set)(value);
    });
}

} // namespace unprefab
