#include "api/conversion/root_selection.hpp"
#include "api/inputs/run.hpp"
#include "assets/model/model.hpp"
#include "base/json_writer.hpp"
#include "base/unicode.hpp"

namespace unprefab {
namespace {

/// A component goes by the name of its GameObject. The objects below id 100000 are the importer's own.
std::vector<Model::Id> ids_in_meta_data(const ObjectFile& file) {
    constexpr int64_t first_imported_id = 100'000;
    constexpr ClassId editor_extension{1002};
    std::vector<Model::Id> ids;
    for (size_t index = 0; index < file.objects().size(); ++index) {
        const ObjectInfo& info = file.objects()[index];
        if (info.id < first_imported_id || info.class_id == editor_extension) continue;
        Arena arena;
        const std::optional<size_t> owner = file.find(Reference::of(file.read(index, arena)["m_GameObject"]).id);
        ids.push_back({info.id, info.class_id, file.name(owner.value_or(index))});
    }
    return ids;
}

std::vector<Model::Id> ids_of_the_model(const Library& library, std::span<const std::string> patterns) {
    std::vector<Root> models = find_roots(library);
    std::erase_if(models, [](const Root& root) { return root.kind != RootKind::model || root.key.id != 0; });
    const std::vector<size_t> chosen = select_roots(library, models, patterns);
    if (chosen.size() != 1)
        fail(Code::no_match, "one FBX or OBJ model is needed, and there are {}; name its file, or use --select",
             chosen.size());
    const Asset& asset = *models[chosen.front()].key.asset;
    if (library.format(asset) == AssetFormat::imported) return ids_in_meta_data(library.objects(asset));
    // Opened first for the cause, such as a Git LFS pointer.
    library.objects(asset);
    const Model* model = library.model(asset);
    if (!model) throw Error(Code::unrecognised, "it is not an FBX or OBJ model", asset.source);
    return {model->ids().begin(), model->ids().end()};
}

} // namespace

Outcome model_ids(const Inputs& inputs, PrintFormat format, const Print& print) {
    return run_command(inputs, [&](const Library& library) {
        const std::vector<Model::Id> ids = ids_of_the_model(library, inputs.select);
        if (format == PrintFormat::text) {
            for (const Model::Id& id : ids)
                print(
                    fmt::format("{:>20}  {:<19}  {}\n", id.file_id, class_name(id.class_id), printable(id.identifier)));
        } else {
            JsonWriter json;
            json.begin_object().member("format", 1).key("objects").begin_array();
            for (const Model::Id& id : ids) {
                json.begin_object()
                    .member("file_id", std::to_string(id.file_id))
                    .member("class", class_name(id.class_id));
                json.member("identifier", id.identifier).end_object();
            }
            print(json.end_array().end_object().take() + "\n");
        }
        return std::vector<std::string>();
    });
}

} // namespace unprefab
