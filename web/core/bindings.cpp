// The library's gallery as functions of JavaScript. core.d.ts gives their types.
#include "unprefab/gallery.hpp"

#include <emscripten/bind.h>
#include <emscripten/val.h>

namespace {

using emscripten::val;
using emscripten::vecFromJSArray;
using unprefab::Gallery;

unprefab::Inputs inputs_at(const val& paths) {
    // Past this, unpacked data goes to temporary files, which lie outside the 4 GB that the module can address.
    constexpr uint64_t memory = 512 << 20;
    return {.paths = vecFromJSArray<std::string>(paths), .jobs = 1, .memory = memory};
}

val to_javascript(const unprefab::Outcome& outcome) {
    val result = val::object();
    result.set("first", outcome.files.empty() ? std::string() : outcome.files.front());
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

std::unique_ptr<Gallery> open_gallery(const val& paths) {
    return std::make_unique<Gallery>(inputs_at(paths));
}

val outcome_of(const Gallery& gallery) {
    return to_javascript(gallery.outcome());
}

val preview(const Gallery& gallery, size_t entry, bool is_thumbnail, const std::string& folder) {
    return to_javascript(gallery.preview(entry, is_thumbnail, folder));
}

val take_out(const val& paths, const val& pairs, const std::string& output, const val& on_progress) {
    unprefab::NamedOptions options;
    for (const val& pair : vecFromJSArray<val>(pairs))
        options.emplace_back(pair[0].as<std::string>(), pair[1].as<std::string>());
    return to_javascript(unprefab::take_out(inputs_at(paths), options, output, on_progress));
}

} // namespace

EMSCRIPTEN_BINDINGS(unprefab) {
    using unprefab::Problem;
    emscripten::value_object<Problem>("Problem")
        .field("code", &Problem::code)
        .field("asset", &Problem::asset)
        .field("message", &Problem::message);
    emscripten::class_<Gallery>("Gallery")
        .constructor(&open_gallery)
        .function("outcome", &outcome_of)
        .function("roots", &Gallery::roots)
        .function("assets", &Gallery::assets)
        .function("preview", &preview);
    emscripten::function("formats", &list_formats);
    emscripten::function("takeOut", &take_out);
}
