#include "recipes/content_index.hpp"

#include "assets/addressables/addressables.hpp"
#include "assets/addressables/catalog_file.hpp"
#include "base/text.hpp"
#include "formats/json_copy.hpp"
#include "formats/json_reader.hpp"
#include "recipes/patterns.hpp"

#include <algorithm>

namespace unprefab {
namespace {

void read_list(const Recipe::Index& index, const StoredFile& file, ContentIndex::Findings& found) {
    Arena arena;
    FieldTree list;
    copy_json(list, read_json(file.source->read_all().text(), arena));
    const FieldView top = list.root();
    const size_t before = found.rows.size();
    for (const FieldView fields : fields_at(top, index.rows)) {
        const std::string_view key = text_at(fields, index.key);
        const std::string_view id = text_at(fields, index.id);
        if (key.empty() || id.empty()) continue;
        FieldTree chosen;
        copy_members(chosen.begin_object(), fields, index.metadata);
        JsonWriter metadata;
        for (const FieldView member : chosen.end_object().root()) write_json(metadata.key(member.key()), member);
        found.rows.push_back({file.path, std::string(key), std::string(id), metadata.take()});
    }
    if (index.pack.empty() || found.rows.size() == before) return;
    if (const std::string_view pack = text_at(top, index.pack); !pack.empty()) found.packs.emplace_back(pack);
}

const ByteSource* bundle_of(const Addressables& addressables, const Addressables::Mounted& mounted, LocationId asset) {
    const std::vector<LocationId> dependencies = mounted.catalog->dependencies(asset);
    if (dependencies.empty()) return nullptr;
    const Location bundle = mounted.catalog->location(dependencies.front());
    const PlacedFile found = bundle.bundle ? addressables.find_bundle(mounted, bundle) : PlacedFile();
    return found ? found.file->source.get() : nullptr;
}

} // namespace

ContentIndex::Findings ContentIndex::read(const Recipe::Index& index, const Volume& volume, Report& report) {
    Findings found;
    std::vector<const StoredFile*> lists;
    for (const StoredFile& file : volume.files)
        if (matches_path(index.files, file.path)) lists.push_back(&file);
    if (lists.empty() || std::ranges::none_of(volume.files, is_named_like_catalog, &StoredFile::path)) return found;
    for (const StoredFile* file : lists)
        report.attempt(Level::warning, {file->path}, [&] { read_list(index, *file, found); });
    return found;
}

void ContentIndex::add(std::vector<Row> rows) {
    for (Row& row : rows) {
        const Row& kept = rows_.emplace_back(std::move(row));
        by_id_.emplace(kept.id, &kept);
    }
}

void ContentIndex::resolve(const Library& library) {
    if (rows_.empty()) return;
    std::multimap<std::string, Row*> by_key;
    for (Row& row : rows_) by_key.emplace(lower_case(row.key), &row);
    for (const Addressables::Mounted& mounted : library.addressables().catalogs()) {
        const Catalog& catalog = *mounted.catalog;
        library.report().attempt(Level::error, {mounted.place.path()}, [&] {
            for (KeyIndex key = 0; key < catalog.key_count(); ++key) {
                const auto [first, last] = by_key.equal_range(lower_case(catalog.key(key).text));
                if (first == last) continue;
                for (const LocationId id : catalog.locations(key)) {
                    const std::string source = catalog.location(id).internal_id;
                    for (auto row = first; row != last; ++row) row->second->source = source;
                    by_asset_.insert(
                        {{bundle_of(library.addressables(), mounted, id), lower_case(source)}, first->second});
                }
            }
        });
    }
}

const ContentIndex::Row* ContentIndex::row_of(const Root& root) const {
    if (by_asset_.empty() || !root.key.asset->is_built) return nullptr;
    const auto found = by_asset_.find({root.key.asset->volume->container.get(), lower_case(root.source)});
    return found == by_asset_.end() ? nullptr : found->second;
}

const ContentIndex::Row* ContentIndex::row_with_id(std::string_view id) const {
    const auto found = by_id_.find(id);
    return found == by_id_.end() ? nullptr : found->second;
}

} // namespace unprefab
