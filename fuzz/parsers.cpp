// A libFuzzer target for each parser that we wrote. $PARSER chooses one. Anything but success or an Error is a finding.
#include "assets/shader/graph/shader_graph.hpp"
#include "assets/shader/shader.hpp"
#include "base/report.hpp"
#include "codecs/audio/fsb5.hpp"
#include "codecs/audio/vorbis_setups.hpp"
#include "codecs/image_file.hpp"
#include "codecs/texture_format.hpp"
#include "formats/catalog/catalog.hpp"
#include "formats/managed/script_layouts.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "formats/value_json.hpp"
#include "formats/yaml/yaml_file.hpp"
#include "storage/storage.hpp"

#include <cstdlib>

namespace unprefab {
namespace {

/// More of the same finds nothing new, and slows the search.
constexpr size_t most_items = 64;

void attempt(const std::function<void()>& work) {
    Report().attempt(Level::info, {}, work);
}

void read_objects(const ObjectFile& file) {
    for (size_t index = 0; index < std::min(file.objects().size(), most_items); ++index) {
        attempt([&] { file.name(index); });
        attempt([&] {
            Arena arena;
            JsonWriter json;
            write_json(json, file.read(index, arena));
        });
    }
}

void yaml(const Bytes& input) {
    read_objects(YamlFile(input));
}

void serialized(const Bytes& input) {
    // Shared, since its built-in table takes long to read.
    static std::unique_ptr<Layouts> layouts;
    static size_t uses = 0;
    if (uses++ % 4096 == 0) layouts = std::make_unique<Layouts>();
    Report report;
    if (input.text().starts_with("unprefab") || input.text().starts_with("TPK")) return Layouts().load(input);
    read_objects(SerializedFile("input", source_of(input), *layouts, report));
}

void containers(const Bytes& input) {
    constexpr uint64_t budget = 64 << 20;
    Report report;
    Storage storage(budget, report);
    const Source source = source_of(input);
    const Volume volume = storage.open_container(container_format_of(*source, "a.data.br"), "input", source);
    for (size_t i = 0; i < std::min(volume.files.size(), most_items); ++i)
        attempt([&] { volume.files[i].source->read_head(budget / most_items); });
}

void catalogs(const Bytes& input) {
    const auto catalog = Catalog::open(input);
    attempt([&] { catalog->find("a"); });
    for (KeyIndex key = 0; key < std::min<size_t>(catalog->key_count(), most_items); ++key)
        attempt([&] {
            catalog->key(key);
            for (const LocationId id : catalog->locations(key))
                for (const LocationId needed : catalog->with_dependencies(id)) catalog->location(needed);
        });
}

void assemblies(const Bytes& input) {
    managed::ScriptLayouts layouts;
    for (const char* name : {"Game.dll", "UnityEngine.dll"}) layouts.assemblies.add(name, source_of(input));
    for (const managed::TypeName& type : managed::Assembly("Game", input).top_level_types())
        attempt([&] { layouts.of_script(type, {2022, 3, 0}); });
}

/// The first three bytes are the format, the width and the height.
void textures(const Bytes& input) {
    if (input.size() < 3) return;
    const StoredTexture texture{input.data()[0], input.data()[1], input.data()[2], input.span().subspan(3)};
    TaskPool pool;
    if (texture_format_info(texture.format).is_hdr) decode_texture_float(texture, pool);
    decode_texture(texture, pool);
}

void images(const Bytes& input) {
    constexpr int most_pixels = 1 << 18;
    const ImageFileInfo info = inspect_image(input, "a.tga");
    if (int64_t{info.width} * info.height > most_pixels) return;
    if (input.size() % 2 == 0)
        decode_image(input, "a.tga");
    else
        decode_image_float(input, "a.tga");
}

void audio(const Bytes& input) {
    static VorbisSetups setups;
    for (const int subsound : {0, 1}) decode_fsb5(input, subsound, &setups);
}

/// A graph is its own sub-graph, and a shader includes itself as "b".
void shaders(const Bytes& input) {
    if (input.text().starts_with('{')) {
        const auto itself = [&](const Guid&) { return std::string(input.text()); };
        ShaderGraph("a.shadergraph", input.text(), {itself, itself}).read({});
        return;
    }
    const hlsl::SourceFile included("b.cginc", std::string(input.text()));
    const ShaderCode code("a.shader", input.text(), [&](const hlsl::SourceFile&, std::string_view path) {
        return path == "b" ? &included : nullptr;
    });
    for (const ShaderPass& pass : code.shader().passes)
        if (pass.program) attempt([&] { code.read(pass, {{"_A"}, input.size() % 2 == 0}); });
}

using Parser = void (*)(const Bytes&);

Parser chosen_parser() {
    const std::map<std::string_view, Parser> parsers{
        {"yaml", yaml},         {"serialized", serialized}, {"containers", containers},
        {"catalogs", catalogs}, {"assemblies", assemblies}, {"textures", textures},
        {"images", images},     {"audio", audio},           {"shaders", shaders}};
    const char* name = std::getenv("PARSER");
    return parsers.at(name ? name : "");
}

} // namespace
} // namespace unprefab

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
    static const unprefab::Parser parser = unprefab::chosen_parser();
    unprefab::attempt([&] { parser(unprefab::Bytes(std::vector(data, data + size))); });
    return 0;
}
