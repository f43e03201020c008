#include "assets/model/file_ids.hpp"

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/json_reader.hpp"

#include <xxhash.h>

namespace unprefab {
namespace {

constexpr std::string_view root_name = "//RootNode";
/// An id of fileIDToRecycleName is its class times this, plus an even number.
constexpr int64_t ids_per_class = 100'000;

std::string class_of_row(int64_t number) {
    return class_name(static_cast<ClassId>(static_cast<int32_t>(number)));
}

} // namespace

int64_t hashed_file_id(ClassId class_id, std::string_view identifier, size_t index) {
    const std::string text = fmt::format("Type:{}->{}{}", class_name(class_id), identifier, index);
    return static_cast<int64_t>(XXH64(text.data(), text.size(), 0));
}

FileIds::FileIds(const ImportSettings& settings, const std::optional<ScriptedImport>& scripted,
                 std::span<const Bytes> harvested)
    : hashes_paths_(settings.hashes_paths),
      root_path_(scripted ? scripted->identifier + '/' + scripted->root_name : std::string(root_name) + "/root"),
      flattens_(settings.optimizes_game_objects) {
    if (scripted) main_identifier_ = scripted->identifier;
    for (const Value path : settings.importer["animations"]["extraExposedTransformPaths"])
        exposed_paths_.insert("/" + std::string(path.text()));
    for (const auto& [key, name] : settings.importer["fileIDToRecycleName"].entries()) {
        const int64_t id = parse_integer(key.text()).value_or(key.integer());
        by_name_[{class_of_row(id / ids_per_class), std::string(name.text())}].push_back(id);
    }
    for (const Value row : settings.importer["internalIDToNameTable"]) {
        const Value id = row["first"].at(0);
        const int64_t class_number = parse_integer(id.key()).value_or(0);
        by_name_[{class_of_row(class_number), std::string(row["second"].text())}].push_back(id.integer());
    }
    for (const Bytes& json : harvested) read_harvested(json);
}

void FileIds::read_harvested(const Bytes& json) {
    Arena arena;
    const Value rows = in_file("--id-table", [&] { return read_json(without_bom(json.text()), arena); })["objects"];
    if (rows.kind() != Value::Kind::list)
        fail(Code::damaged, "an --id-table file has no \"objects\"; give the output of `ids --json`");
    for (const Value row : rows) {
        const int64_t id = parse_integer(row["file_id"].text()).value_or(row["file_id"].integer());
        by_identifier_[{std::string(row["class"].text()), std::string(row["identifier"].text())}].push_back(id);
    }
}

int64_t FileIds::of_prefab(std::string_view name) {
    return main_identifier_ ? of_asset(ClassId::prefab_instance, *main_identifier_)
                            : fixed(Model::prefab_id, ClassId::prefab_instance, name);
}

int64_t FileIds::of_node(ClassId class_id, const ModelNode& node) {
    const std::string_view name = node.parent == no_index ? root_name : node.name;
    if (!hashes_paths_) return assign(class_id, name, std::string(name));
    const std::string component = class_id == ClassId::game_object ? "" : "/" + class_name(class_id);
    // Optimize Game Objects keeps only meshes and exposed bones, as children of the root.
    const bool is_flattened =
        flattens_ && node.parent != no_index && (node.mesh != no_index || exposed_paths_.contains(node.path));
    return assign(class_id, name,
                  fmt::format("{}{}{}", root_path_, is_flattened ? "/" + node.name : node.path, component));
}

int64_t FileIds::of_clip(std::string_view name, std::string_view take, int64_t stored) {
    return assign(ClassId::animation_clip, name, std::string(hashes_paths_ ? take : name), stored);
}

int64_t FileIds::fixed(int64_t id, ClassId class_id, std::string_view identifier) {
    used_.insert(id);
    given_.push_back({id, class_id, std::string(identifier)});
    return id;
}

int64_t FileIds::take_row(Table& table, const Key& key) const {
    const auto found = table.find(key);
    while (found != table.end() && !found->second.empty()) {
        const int64_t id = found->second.front();
        found->second.pop_front();
        if (!used_.contains(id)) return id;
    }
    return 0;
}

int64_t FileIds::assign(ClassId class_id, std::string_view name, std::string identifier, int64_t stored) {
    const Key key{class_name(class_id), std::move(identifier)};
    size_t index = counts_[key]++;
    int64_t id = used_.contains(stored) ? 0 : stored;
    if (id == 0) id = take_row(by_name_, {key.first, std::string(name)});
    if (id == 0) id = take_row(by_identifier_, key);
    // Nothing parts name from index, so the eleventh "a" and the first "a1" hash alike.
    while (id == 0 || used_.contains(id)) id = hashed_file_id(class_id, key.second, index++);
    return fixed(id, class_id, key.second);
}

} // namespace unprefab
