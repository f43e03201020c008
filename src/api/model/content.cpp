#include "unprefab/content.hpp"

#include "api/inputs/run.hpp"
#include "api/model/views.hpp"
#include "api/printing/object_slices.hpp"
#include "assets/texture.hpp"
#include "base/text.hpp"
#include "convert/mesh/mesh.hpp"
#include "formats/value_json.hpp"

namespace unprefab {
namespace {

/// The fileID that Unity gives to the texture of an image file.
constexpr int64_t image_file_id = 2'800'000;

template <class Decode>
auto all_layers(const Texture& texture, Decode decode) {
    std::vector<std::remove_reference_t<decltype(*decode(0).at(0, 0))>> channels;
    for (int layer = 0; layer < texture.layers; ++layer) {
        const auto pixels = decode(layer);
        channels.insert(channels.end(), pixels.span().begin(), pixels.span().end());
    }
    return channels;
}

} // namespace

struct Content::State {
    struct Entry {
        const Asset* asset = nullptr;
        /// In its file's objects; an image file has none.
        std::optional<uint32_t> object_index;
    };

    ObjectInfo info_of(const Entry& entry) const {
        if (!entry.object_index) return {image_file_id, ClassId::texture_2d};
        return open->library.objects(*entry.asset).objects()[*entry.object_index];
    }

    Outcome read(size_t index, const std::function<void(const Entry&, const Library&, Report&)>& work) const {
        Report own;
        attempt_command(own, [&] {
            if (index >= entries.size())
                fail(Code::no_match, "there is no object {}, but only {}", index, entries.size());
            in_file(entries[index].asset->source, [&] { work(entries[index], open->library, own); });
        });
        return outcome_of(own);
    }

    Inputs inputs;
    Report report;
    std::optional<OpenInputs> open;
    std::vector<Entry> entries;
};

Content::Content(const Inputs& inputs) : state_(new State{inputs}) {
    attempt_command(state_->report, [&state = *state_] {
        const Library& library = state.open.emplace(state.inputs, Opening::all, state.report).library;
        for (const Slice& slice : object_slices(library, state.inputs.select, true)) {
            if (slice.count == 0) state.entries.push_back({slice.asset});
            for (size_t i = 0; i < slice.count; ++i) state.entries.push_back({slice.asset, slice.first + i});
        }
    });
}

Content::~Content() = default;

Outcome Content::outcome() const {
    return outcome_of(state_->report);
}

size_t Content::object_count() const {
    return state_->entries.size();
}

Outcome Content::read_object(size_t index, const std::function<void(const unprefab_object&)>& use) const {
    return state_->read(index, [&](const State::Entry& entry, const Library& library, Report& report) {
        const Asset& asset = *entry.asset;
        const ObjectInfo info = state_->info_of(entry);
        std::string name;
        report.attempt(Level::warning, {asset.source}, [&] {
            name = entry.object_index ? library.objects(asset).name(*entry.object_index)
                                      : std::string(stem_of(asset.source));
        });
        use({asset.source.c_str(), info.id, class_name(info.class_id).c_str(), name.c_str()});
    });
}

Outcome Content::read_fields(size_t index, const Print& use) const {
    return state_->read(index, [&](const State::Entry& entry, const Library& library, Report&) {
        Arena arena;
        const Value fields = entry.object_index ? library.read_fields(*entry.asset, *entry.object_index, arena)
                                                : library.importer(*entry.asset);
        JsonWriter json;
        write_json(json, fields.or_else(Value::of_map({})));
        use(json.text());
    });
}

Outcome Content::read_texture(size_t index, const std::function<void(const unprefab_image&)>& use) const {
    return state_->read(index, [&](const State::Entry& entry, const Library& library, Report&) {
        const Texture texture = load_texture(library, {entry.asset, state_->info_of(entry).id});
        unprefab_image image{0, 0, static_cast<size_t>(texture.layers)};
        const auto measured = [&](auto pixels) {
            image.width = pixels.width;
            image.height = pixels.height;
            return pixels;
        };
        std::vector<uint8_t> bytes;
        std::vector<float> floats;
        TaskPool& pool = library.pool();
        if (texture.is_hdr)
            floats =
                all_layers(texture, [&](int layer) { return measured(decode_pixels_float(texture, {layer}, pool)); });
        else
            bytes = all_layers(texture, [&](int layer) { return measured(decode_pixels(texture, {layer}, pool)); });
        image.bytes = bytes.empty() ? nullptr : bytes.data();
        image.floats = floats.empty() ? nullptr : floats.data();
        use(image);
    });
}

Outcome Content::read_mesh(size_t index, const std::function<void(const unprefab_mesh&)>& use) const {
    return state_->read(index, [&](const State::Entry& entry, const Library& library, Report& report) {
        const ObjectInfo info = state_->info_of(entry);
        if (info.class_id != ClassId::mesh) fail(Code::no_match, "this is a {}, not a Mesh", class_name(info.class_id));
        const ConvertSettings settings;
        const Context context(library, settings, {});
        const auto loaded = load_mesh(library, {entry.asset, info.id}, report);
        const ConvertedMesh converted = convert_mesh(context, *loaded, {entry.asset->source, loaded->name}, report);
        Mesh mesh{converted->name, geometry_of(converted)};
        for (uint32_t submesh = 0; submesh < mesh.geometry->submeshes.size(); ++submesh)
            mesh.primitives.push_back({submesh});
        use(Views().of(mesh));
    });
}

} // namespace unprefab
