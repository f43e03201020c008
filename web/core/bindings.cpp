// The library's commands as functions of JavaScript. core.d.ts gives their types.
#include "unprefab/unprefab.hpp"

#include <emscripten/bind.h>
#include <emscripten/val.h>

#include <algorithm>

namespace {

using emscripten::val;
using emscripten::vecFromJSArray;

unprefab::Inputs inputs_at(const val& paths) {
    // Past this, unpacked data goes to temporary files, which lie outside the 4 GB that the module can address.
    constexpr uint64_t memory = 512 << 20;
    return {.paths = vecFromJSArray<std::string>(paths), .jobs = 1, .memory = memory};
}

val to_javascript(const unprefab::Outcome& outcome) {
    val result = val::object();
    result.set("errors", val::array(outcome.errors));
    result.set("warnings", val::array(outcome.warnings));
    return result;
}

val list_formats() {
    val formats = val::array();
    for (const unprefab::FormatInfo& info : unprefab::formats()) {
        val format = val::object();
        format.set("name", std::string(info.name));
        format.set("extension", std::string(info.extension));
        formats.call<void>("push", format);
    }
    return formats;
}

val list_roots(const val& paths) {
    val roots = val::array();
    const auto parse = [&](std::string_view json) {
        roots = val::global("JSON").call<val>("parse", std::string(json));
    };
    val result = to_javascript(unprefab::list_roots(inputs_at(paths), parse));
    result.set("roots", roots);
    return result;
}

val convert(const val& paths, const std::string& output, const val& chosen, const val& on_progress) {
    const std::vector<unprefab::FormatInfo> formats = unprefab::formats();
    const auto format = std::ranges::find(formats, chosen["format"].as<std::string>(), &unprefab::FormatInfo::name);
    if (format == formats.end()) val::global("RangeError").new_(std::string("there is no such format")).throw_();
    unprefab::Inputs inputs = inputs_at(paths);
    inputs.select = vecFromJSArray<std::string>(chosen["select"]);
    return to_javascript(unprefab::convert(
        inputs,
        {.output = output, .format = format->format, .embed = chosen["embed"].as<bool>(), .progress = on_progress}));
}

} // namespace

EMSCRIPTEN_BINDINGS(unprefab) {
    using unprefab::Problem;
    emscripten::value_object<Problem>("Problem")
        .field("code", &Problem::code)
        .field("asset", &Problem::asset)
        .field("message", &Problem::message);
    emscripten::function("formats", &list_formats);
    emscripten::function("listRoots", &list_roots);
    emscripten::function("convert", &convert);
}
