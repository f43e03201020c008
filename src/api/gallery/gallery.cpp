#include "unprefab/gallery.hpp"

#include "api/gallery/previews.hpp"
#include "api/inputs/search.hpp"
#include "api/inputs/selection.hpp"
#include "assets/prefab/prefabs.hpp"
#include "base/json_writer.hpp"
#include "convert/extract/types.hpp"

#include <algorithm>

namespace unprefab {
namespace {

uint64_t stored_size(const Library& library, ObjectKey key) {
    if (!key.asset->is_built || key.id == 0) return key.asset->data->size();
    const ObjectFile& file = library.objects(*key.asset);
    const std::optional<size_t> index = file.find(key.id);
    return index ? file.objects()[*index].size : 0;
}

void begin_entry(JsonWriter& json, const Library& library, std::string_view kind, const auto& thing) {
    json.begin_object().member("kind", kind).member("name", thing.name).member("source", thing.source);
    json.member("holder", holder_of(*thing.key.asset)).member("handle", handle_of(thing.key));
    json.member("size", stored_size(library, thing.key));
}

std::vector<ExtractItem> browsed_assets(const Library& library) {
    constexpr std::string_view kinds[] = {"mesh", "texture", "sprite", "audio", "animation", "script-data"};
    const ContainerNames containers = read_container_names(library);
    std::vector<ExtractItem> items;
    for (const std::string_view kind : kinds) {
        // A file that cannot be read is reported when it is looked at or taken out.
        Report ignored;
        const ExtractType& type = *std::ranges::find(extract_types(), kind, &ExtractType::name);
        std::ranges::move(plan_extraction(library, type, containers, ignored), std::back_inserter(items));
    }
    return items;
}

} // namespace

struct Gallery::State {
    Inputs inputs;
    Report report;
    std::optional<OpenInputs> open;
    std::vector<Root> roots;
    std::string roots_json = "[]";
    Outcome outcome;
    Once<std::vector<ExtractItem>> assets;

    void list_roots() {
        OpenInputs& opened = open.emplace(inputs, Opening::all, report);
        roots = opened.recipe.named_roots(opened.library);
        Prefabs prefabs(opened.library);
        const std::vector<size_t> usual = opened.recipe.default_roots(opened.library, prefabs, roots);
        JsonWriter json;
        json.begin_array();
        for (size_t i = 0; i < roots.size(); ++i) {
            begin_entry(json, opened.library, name_of(roots[i].kind), roots[i]);
            if (!std::ranges::binary_search(usual, i)) json.member("is_part", true);
            json.end_object();
        }
        roots_json = json.end_array().take();
    }
};

Gallery::Gallery(const Inputs& inputs) : state_(new State{inputs}) {
    if (!attempt_command(state_->report, [&] { state_->list_roots(); })) state_->open.reset();
    state_->outcome = outcome_of(state_->report);
}

Gallery::~Gallery() = default;

Outcome Gallery::outcome() const {
    return state_->outcome;
}

std::string Gallery::roots() const {
    return state_->roots_json;
}

std::string Gallery::assets() const {
    std::string rows = "[]";
    if (!state_->open) return rows;
    const Library& library = state_->open->library;
    attempt_command(state_->report, [&] {
        JsonWriter json;
        json.begin_array();
        for (const ExtractItem& item : state_->assets.get([&] { return browsed_assets(library); })) {
            begin_entry(json, library, item.type->name, item);
            json.end_object();
        }
        rows = json.end_array().take();
    });
    return rows;
}

Outcome Gallery::preview(size_t entry, bool is_thumbnail, const std::string& folder) const {
    if (!state_->open) return state_->outcome;
    const OutputFolder output(folder);
    const PreviewRequest request{*state_->open, output, is_thumbnail};
    const std::span<const Root> roots = state_->roots;
    Report failure;
    std::vector<std::string> files;
    attempt_command(failure, [&] {
        if (entry < roots.size()) return files.push_back(write_preview(request, roots[entry]));
        const std::vector<ExtractItem>& items =
            state_->assets.get([&] { return browsed_assets(request.inputs.library); });
        if (entry - roots.size() >= items.size()) fail(Code::no_match, "there is no entry {}", entry);
        files.push_back(write_preview(request, items[entry - roots.size()], roots));
    });
    Outcome outcome = outcome_of(failure);
    outcome.files = std::move(files);
    return outcome;
}

} // namespace unprefab
