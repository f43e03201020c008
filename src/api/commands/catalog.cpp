#include "api/inputs/run.hpp"
#include "api/inputs/selection.hpp"
#include "assets/addressables/addressables.hpp"
#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <numeric>

namespace unprefab {
namespace {

using Mounted = Addressables::Mounted;

std::string_view name_of(CatalogKey::Kind kind) {
    constexpr std::string_view names[] = {"text", "number", "hash", "type", "object"};
    return names[static_cast<int>(kind)];
}

/// Prints some keys of one catalog, and the bundles that they need.
class CatalogPrinter {
public:
    CatalogPrinter(const Library& library, const Mounted& mounted, const Print& print)
        : library_(library), mounted_(mounted), catalog_(*mounted.catalog), print_(print) {}

    void print_text(std::span<const KeyIndex> keys, bool with_bundles) {
        print_(fmt::format("{}: {}, {} keys\n", printable(mounted_.place.path()), catalog_.format(),
                           catalog_.key_count()));
        for_each_key(keys, [&](KeyIndex key) {
            std::string lines = printable(catalog_.key(key).text) + '\n';
            for (const LocationId id : catalog_.locations(key)) {
                const Location location = catalog_.location(id);
                lines += fmt::format("  {} ({})\n", printable(location.internal_id), printable(location.type));
                for (const size_t index : bundle_indices(id))
                    if (with_bundles) lines += fmt::format("    {}\n", printable(whereabouts(bundles_[index])));
            }
            print_(lines);
        });
    }

    void print_json(std::span<const KeyIndex> keys) {
        JsonWriter head;
        head.begin_object().member("file", mounted_.place.path()).member("encoding", catalog_.format());
        print_(head.key("keys").begin_array().text());
        std::string_view separator;
        for_each_key(keys, [&](KeyIndex key) {
            const std::string row = key_row(key);
            print_(std::exchange(separator, ",\n"));
            print_(row);
        });
        JsonWriter json;
        json.key("bundles").begin_array();
        for (const auto& [location, file] : bundles_) {
            const BundleOptions& options = *location.bundle;
            json.begin_object().member("internal_id", location.internal_id).member("name", options.name);
            json.member("hash", options.hash).member("crc", options.crc).member("size", options.size).key("file");
            (file ? json.value(file.path()) : json.null()).end_object();
        }
        print_("]," + json.end_array().end_object().take());
    }

    /// Checks the bundles of these keys, and returns a line that says how many are sound.
    std::string verify(std::span<const KeyIndex> keys) {
        for_each_key(keys, [&](KeyIndex key) {
            for (const LocationId id : catalog_.locations(key)) bundle_indices(id);
        });
        size_t sound = 0;
        for (const auto& [location, file] : bundles_)
            sound += library_.report().attempt(
                Level::error, {mounted_.place.path()}, [&, &location = location, &file = file] {
                    if (!file) fail(Code::missing_asset, "no input holds the bundle {}", location.internal_id);
                    if (location.bundle->size != 0 && location.bundle->size != file.file->source->size())
                        fail(Code::damaged, "the bundle {} has {} bytes, but should have {}", file.path(),
                             file.file->source->size(), location.bundle->size);
                });
        return fmt::format("{}: {} of {} bundles are there and have their size\n", printable(mounted_.place.path()),
                           sound, bundles_.size());
    }

private:
    struct Bundle {
        Location location;
        PlacedFile file;
    };

    static std::string whereabouts(const Bundle& bundle) {
        return bundle.file ? bundle.file.path() : bundle.location.internal_id + " (missing)";
    }

    /// A damaged key costs only itself.
    void for_each_key(std::span<const KeyIndex> keys, const std::function<void(KeyIndex)>& work) const {
        const std::string file = mounted_.place.path();
        for (const KeyIndex key : keys) library_.report().attempt(Level::error, {file}, [&] { work(key); });
    }

    /// In bundles_, which gains those that are new.
    std::vector<size_t> bundle_indices(LocationId id) {
        std::vector<size_t> indices;
        for (const LocationId needed : catalog_.with_dependencies(id)) {
            if (!indices_.contains(needed)) {
                const Location location = catalog_.location(needed);
                indices_[needed] = location.bundle ? std::optional(bundles_.size()) : std::nullopt;
                if (location.bundle)
                    bundles_.push_back({location, library_.addressables().find_bundle(mounted_, location)});
            }
            if (const auto index = indices_[needed]) indices.push_back(*index);
        }
        return indices;
    }

    std::string key_row(KeyIndex index) {
        const CatalogKey key = catalog_.key(index);
        JsonWriter json;
        json.begin_object().member("key", key.text).member("kind", name_of(key.kind)).key("locations").begin_array();
        for (const LocationId id : catalog_.locations(index)) {
            const Location location = catalog_.location(id);
            json.begin_object().member("primary_key", location.primary_key).member("internal_id", location.internal_id);
            json.member("type", location.type).member("provider", location.provider);
            json.key("bundles").array(bundle_indices(id)).end_object();
        }
        return json.end_array().end_object().take();
    }

    const Library& library_;
    const Mounted& mounted_;
    const Catalog& catalog_;
    const Print& print_;
    std::vector<Bundle> bundles_;
    std::unordered_map<LocationId, std::optional<size_t>> indices_;
};

std::vector<KeyIndex> keys_wanted(const Catalog& catalog, const std::string& key) {
    if (!key.empty()) return catalog.find(key);
    std::vector<KeyIndex> all(catalog.key_count());
    std::iota(all.begin(), all.end(), 0);
    return all;
}

[[noreturn]] void refuse_key(std::span<const Mounted> catalogs, const std::string& key) {
    std::vector<std::string> texts;
    for (const Mounted& mounted : catalogs)
        for (const KeyIndex index : keys_wanted(*mounted.catalog, {}))
            texts.push_back(mounted.catalog->key(index).text);
    std::vector<Selectable> things;
    things.reserve(texts.size());
    for (const std::string& text : texts) things.push_back({text, stem_of(text)});
    fail(Code::no_match, "there is no key {}{}", key, near_misses(things, key));
}

void print_catalogs(const Library& library, const CatalogOptions& options, PrintFormat format, const Print& print) {
    const std::span<const Mounted> catalogs = library.addressables().catalogs();
    if (catalogs.empty() && library.report().contents().entries.empty())
        fail(Code::unrecognised, "no input is or holds an Addressables catalog");
    if (catalogs.empty()) return;
    std::vector<std::pair<const Mounted*, std::vector<KeyIndex>>> wanted;
    for (const Mounted& mounted : catalogs)
        library.report().attempt(Level::error, {mounted.place.path()}, [&] {
            auto keys = keys_wanted(*mounted.catalog, options.key);
            if (options.key.empty() || !keys.empty()) wanted.emplace_back(&mounted, std::move(keys));
        });
    if (wanted.empty()) refuse_key(catalogs, options.key);

    const bool as_json = format == PrintFormat::json;
    if (as_json) print(R"({"format":1,"catalogs":[)");
    for (const auto& [mounted, keys] : wanted) {
        CatalogPrinter printer(library, *mounted, print);
        if (as_json && mounted != wanted.front().first) print(",");
        if (as_json)
            printer.print_json(keys);
        else if (!options.verify || !options.key.empty())
            printer.print_text(keys, !options.key.empty());
        if (!options.verify) continue;
        const std::string verdict = printer.verify(keys);
        if (!as_json) print(verdict);
    }
    if (as_json) print("]}\n");
}

} // namespace

Outcome catalog(const Inputs& inputs, const CatalogOptions& options, PrintFormat format, const Print& print) {
    const auto command = [&](const Library& library) {
        print_catalogs(library, options, format, print);
        return std::vector<std::string>();
    };
    return run_command(inputs, command, Opening::catalogs_only);
}

} // namespace unprefab
