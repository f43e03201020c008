#include "assets/addressables/addressables.hpp"

#include "assets/addressables/catalog_file.hpp"
#include "base/glob.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <algorithm>

namespace unprefab {
namespace {

using Mounted = Addressables::Mounted;

enum class Match { none, loose, exact };

/// A name that may also be a GameObject's, or a pattern, may match what no catalog lists.
Match match_of(std::string_view pattern, std::string_view path) {
    if (names_match(pattern, path) || names_match(pattern, file_name_of(path))) return Match::exact;
    const bool is_loose = matches_glob(pattern, path) || matches_glob(pattern, file_name_of(path)) ||
                          matches_glob(pattern, stem_of(path));
    return is_loose ? Match::loose : Match::none;
}

Match choose_key(Mounted& mounted, std::string_view text) {
    Match best = Match::none;
    for (const KeyIndex key : mounted.catalog->find(text))
        for (const LocationId id : mounted.catalog->locations(key)) {
            if (mounted.catalog->location(id).bundle) continue;
            mounted.chosen[id].push_back(key);
            best = Match::exact;
        }
    return best;
}

/// Tries every key and every asset's internal id.
Match choose_by_search(Mounted& mounted, std::string_view pattern) {
    const Catalog& catalog = *mounted.catalog;
    std::unordered_map<LocationId, std::optional<Match>> by_id; // none for a bundle
    Match best = Match::none;
    for (KeyIndex key = 0; key < catalog.key_count(); ++key) {
        const Match by_key = match_of(pattern, catalog.key(key).text);
        for (const LocationId id : catalog.locations(key)) {
            const auto [known, is_new] = by_id.try_emplace(id);
            if (is_new)
                if (const Location location = catalog.location(id); !location.bundle)
                    known->second = match_of(pattern, location.internal_id);
            const Match match = known->second ? std::max(by_key, *known->second) : Match::none;
            if (match != Match::none) mounted.chosen[id].push_back(key);
            best = std::max(best, match);
        }
    }
    return best;
}

void choose_all(Mounted& mounted) {
    mounted.chosen.clear();
    for (KeyIndex key = 0; key < mounted.catalog->key_count(); ++key)
        for (const LocationId id : mounted.catalog->locations(key)) mounted.chosen[id].push_back(key);
}

/// True if each chosen asset lies in a bundle, rather than in the player's Resources or scenes.
bool list_bundles(Mounted& mounted) {
    std::vector<LocationId> reached;
    reached.reserve(mounted.chosen.size());
    for (const auto& [id, keys] : mounted.chosen) reached.push_back(id);
    std::unordered_set seen(reached.begin(), reached.end());
    bool is_all_bundled = true;
    for (size_t i = 0; i < reached.size(); ++i) {
        const auto dependencies = mounted.catalog->dependencies(reached[i]);
        for (const LocationId id : dependencies)
            if (seen.insert(id).second) reached.push_back(id);
        Location location = mounted.catalog->location(reached[i]);
        if (location.bundle)
            mounted.bundles.push_back(std::move(location));
        else if (dependencies.empty())
            is_all_bundled = false;
    }
    return is_all_bundled;
}

} // namespace

Addressables::FileChoice Addressables::add_volume(Storage& storage, const Volume& volume,
                                                  std::span<const StoredFile* const> candidates,
                                                  std::span<const std::string> select, StaleFiles& stale) {
    finder_.add(volume);
    FileChoice choice;
    const size_t first = catalogs_.size();
    for (const StoredFile* stored : candidates) {
        const PlacedFile file{&volume, stored};
        std::unique_ptr<const Catalog> catalog;
        const bool is_sound = report_.attempt(Level::error, {file.path()},
                                              [&] { catalog = open_catalog_file(storage, volume, *stored); });
        choice.has_damage |= !is_sound;
        if (catalog || !is_sound) choice.catalogs.insert(stored);
        if (catalog) catalogs_.push_back({file, std::move(catalog)});
    }
    if (!settings_.opens_bundles) {
        choice.wants_others = first == catalogs_.size();
        return choice;
    }

    std::vector<PlacedFile> opened;
    for (const Mounted& mounted : std::span(catalogs_).subspan(first)) opened.push_back(mounted.place);
    stale.find_catalogs(volume, opened, report_);
    std::erase_if(catalogs_, [&](const Mounted& mounted) { return stale.contains(*mounted.place.file); });
    try {
        if (!opened.empty())
            choose_bundles(std::span(catalogs_).subspan(first), select.empty() ? settings_.select : select, choice);
        // A damaged catalog may be the one that lists the other bundles.
        if (choice.wants_others && !choice.has_damage && stale.has_bundles())
            stale.find_bundles(volume, listed_bundles(), report_);
    } catch (const Error& error) {
        // Without their catalog the bundles still convert, by the names that they hold themselves.
        report_.add(Level::error, error, {error.file()});
        catalogs_.resize(first);
        return {.catalogs = std::move(choice.catalogs), .has_damage = true};
    }
    return choice;
}

bool Addressables::choose_locations(std::span<Mounted> catalogs, std::span<const std::string> patterns,
                                    FileChoice& choice) {
    choice.wants_others = false;
    for (const std::string& pattern : patterns) {
        Match best = Match::none;
        for (const auto attempt : {choose_key, choose_by_search}) {
            if (best != Match::none) break;
            for (Mounted& mounted : catalogs)
                best = std::max(best, in_file(mounted.place.path(), [&] { return attempt(mounted, pattern); }));
        }
        if (best == Match::none) return false;
        choice.wants_others |= best == Match::loose;
    }
    return !patterns.empty();
}

void Addressables::choose_bundles(std::span<Mounted> catalogs, std::span<const std::string> select,
                                  FileChoice& choice) const {
    std::vector<std::string> patterns(select.begin(), select.end());
    for (std::string& pattern : patterns) std::ranges::replace(pattern, '\\', '/');
    const bool is_narrowed = choose_locations(catalogs, patterns, choice);
    choice.wants_others |= !is_narrowed;
    for (Mounted& mounted : catalogs)
        in_file(mounted.place.path(), [&] {
            if (!is_narrowed) choose_all(mounted);
            choice.wants_others |= !list_bundles(mounted);
            for (const Location& bundle : mounted.bundles) choice.needed.insert(find_bundle(mounted, bundle).file);
        });
    if (!is_narrowed || !choice.wants_others) return;
    for (const PlacedFile& bundle : listed_bundles()) choice.unneeded.insert(bundle.file);
}

std::vector<PlacedFile> Addressables::listed_bundles() const {
    std::vector<PlacedFile> files;
    for (const Mounted& mounted : catalogs_)
        in_file(mounted.place.path(), [&] {
            for (const LocationId id : mounted.catalog->all_locations())
                if (Location location = mounted.catalog->location(id); location.bundle)
                    files.push_back(find_bundle(mounted, std::move(location)));
        });
    return files;
}

PlacedFile Addressables::find_bundle(const Mounted& from, Location bundle) const {
    if (settings_.rewrite_internal_id) bundle.internal_id = settings_.rewrite_internal_id(bundle.internal_id);
    return finder_.find(bundle, from.place);
}

void Addressables::finish() {
    for (const Mounted& mounted : catalogs_) {
        for (const Location& bundle : mounted.bundles) {
            if (find_bundle(mounted, bundle)) continue;
            const bool is_remote = bundle.internal_id.find("://") != std::string::npos;
            report_.warn(Code::missing_asset, {mounted.place.path()},
                         fmt::format("no input holds the bundle {}; {}", bundle.internal_id,
                                     is_remote
                                         ? "nothing is downloaded, so give a folder that has it as a further input"
                                         : "give the game's whole folder as the input"));
        }
        report_.attempt(Level::error, {mounted.place.path()}, [&] { add_addresses(mounted); });
    }
}

void Addressables::add_addresses(const Mounted& mounted) {
    const Catalog& catalog = *mounted.catalog;
    for (const auto& [id, keys] : mounted.chosen) {
        Location asset = catalog.location(id);
        if (asset.bundle) continue;
        const ByteSource* home = nullptr;
        if (const auto dependencies = catalog.dependencies(id); !dependencies.empty()) {
            const Location bundle = catalog.location(dependencies.front());
            const PlacedFile found = bundle.bundle ? find_bundle(mounted, bundle) : PlacedFile();
            if (!found) continue;
            home = found.file->source.get();
        }
        // An asset has a location for each type that it can be loaded as.
        Address& address = addresses_[{home, lower_case(asset.internal_id)}];
        if (address.primary_key.empty()) address.primary_key = std::move(asset.primary_key);
        for (const KeyIndex key : keys)
            if (std::string text = catalog.key(key).text; std::ranges::count(address.keys, text) == 0)
                address.keys.push_back(std::move(text));
    }
}

const Addressables::Address& Addressables::address_of(const Asset& file, std::string_view source) const {
    static const Address none;
    if (!file.is_built) return none;
    const std::string name = lower_case(source);
    auto found = addresses_.find({file.volume->container.get(), name});
    if (found == addresses_.end()) found = addresses_.find({nullptr, name});
    // A catalog spells a player's scene as SceneManager does.
    constexpr std::string_view folder = "assets/";
    if (found == addresses_.end() && name.starts_with(folder) && name.ends_with(".unity"))
        found = addresses_.find({nullptr, name.substr(folder.size(), name.rfind('.') - folder.size())});
    return found == addresses_.end() ? none : found->second;
}

} // namespace unprefab
