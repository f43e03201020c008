#include "formats/serialized/layouts.hpp"

#include "formats/serialized/layout_table.hpp"
#include "formats/serialized/type_tree.hpp"

#include <xxhash.h>

#include <algorithm>
#include <unordered_map>

namespace unprefab {

namespace embedded {
std::string_view layouts_learned_txt();
std::string_view layouts_written_txt();
} // namespace embedded

namespace {

bool has_hash(const TypeKey& key) {
    return key.hash != TypeKey{}.hash;
}

/// Counts patches, as if the yearly releases followed each other without a gap.
int64_t release_number(UnityVersion version) {
    constexpr int64_t patches_a_release = 100;
    constexpr int64_t releases_a_year = 5;
    const int64_t year = version.major >= 6000   ? version.major - 6000 + 2024
                         : version.major >= 2017 ? version.major
                                                 : version.major + 2010;
    return (year * releases_a_year + version.minor) * patches_a_release + version.patch;
}

Layouts::Candidate candidate_of(const LayoutRow& row, const TypeKey& key, UnityVersion version) {
    const UnityVersion nearest = std::max(row.oldest, std::min(version, row.newest));
    return {row.layout, has_hash(row.key) ? row.key == key : nearest == version, nearest};
}

Field script_base() {
    Field base = Field::mono_behaviour();
    base.children.push_back(Field::unread());
    return base;
}

} // namespace

struct Layouts::State {
    using ContentHash = std::pair<uint64_t, uint64_t>;

    std::mutex mutex;
    std::map<ContentHash, LazyLayout> trees;
    std::unordered_map<const LazyLayout*, ContentHash> hashes;
    /// Ordered by content, so that the first tree of a type does not depend on which file was opened first.
    std::map<std::pair<TypeKey, ContentHash>, LayoutRow> offered;
    std::deque<LayoutTable> tables;
    std::deque<LayoutTable> databases;
    Once<LayoutTable> own_table;
    LazyLayout unknown_script{script_base};

    const LayoutTable& built_in() {
        return own_table.get([] {
            // The written layouts build on the learned ones.
            return read_layout_table(
                Bytes(std::string(embedded::layouts_learned_txt()).append(embedded::layouts_written_txt())));
        });
    }
};

Layouts::Layouts() : state_(std::make_unique<State>()) {}
Layouts::~Layouts() = default;

void Layouts::load(const Bytes& table) {
    const bool is_database = is_class_database(table);
    LayoutTable loaded = is_database ? read_class_database(table) : read_layout_table(table);
    // A slip in a table written by hand shows at once, not when some object needs the line.
    if (!is_database)
        for (const LazyLayout& layout : loaded.layouts) layout.fields();
    const std::scoped_lock lock(state_->mutex);
    (is_database ? state_->databases : state_->tables).push_back(std::move(loaded));
}

std::string Layouts::save(std::span<const ClassId> only) const {
    const std::scoped_lock lock(state_->mutex);
    std::vector<LayoutRow> rows;
    for (const auto& entry : state_->offered) rows.push_back(entry.second);
    for (const LayoutTable& table : state_->tables) rows.insert(rows.end(), table.rows.begin(), table.rows.end());
    if (!only.empty())
        std::erase_if(rows, [&](const LayoutRow& row) { return std::ranges::count(only, row.key.class_id) == 0; });
    return write_layout_table(rows);
}

const LazyLayout& Layouts::share(ByteSpan tree, uint32_t format, bool big_endian, bool referenced) {
    const XXH128_hash_t hash =
        XXH3_128bits_withSeed(tree.data(), tree.size(), format << 2 | big_endian << 1 | referenced);
    const State::ContentHash key{hash.high64, hash.low64};
    const std::scoped_lock lock(state_->mutex);
    if (const auto found = state_->trees.find(key); found != state_->trees.end()) return found->second;
    const std::endian order = big_endian ? std::endian::big : std::endian::little;
    const auto added = state_->trees.try_emplace(key, [=, copy = std::vector(tree.begin(), tree.end())] {
        return parse_type_tree(copy, format, order, referenced);
    });
    state_->hashes.emplace(&added.first->second, key);
    return added.first->second;
}

void Layouts::offer(const TypeKey& key, UnityVersion version, const LazyLayout& layout) {
    // Without its hash, one script's tree cannot be told from another's.
    if (key.class_id == ClassId::mono_behaviour && !has_hash(key)) return;
    const std::scoped_lock lock(state_->mutex);
    LayoutRow& row = state_->offered[{key, state_->hashes.at(&layout)}];
    row.key = key;
    row.layout = &layout;
    if (version) row.oldest = row.oldest ? std::min(row.oldest, version) : version;
    row.newest = std::max(row.newest, version);
}

std::vector<Layouts::Candidate> Layouts::candidates(const TypeKey& key, UnityVersion version) const {
    const bool is_script = key.class_id == ClassId::mono_behaviour;
    const LayoutTable& built_in = state_->built_in();
    const std::scoped_lock lock(state_->mutex);

    // Lower is better. A guess from another input comes last, as it depends on what is open. A table's word for a
    // version comes after a matching hash, and the user's before ours, which may know only the leading fields.
    enum Rank { same_hash, users_version, own_version, table_guess, input_guess };
    std::vector<std::tuple<Rank, int64_t, Candidate>> ranked;
    const auto consider = [&](const LayoutRow& row, Rank stated, Rank guess) {
        if (row.key.class_id != key.class_id) return;
        const Candidate candidate = candidate_of(row, key, version);
        if (is_script && !(candidate.certain && has_hash(row.key))) return;
        const Rank rank = !candidate.certain ? guess : has_hash(row.key) ? same_hash : stated;
        const int64_t distance = std::abs(release_number(candidate.version) - release_number(version));
        ranked.emplace_back(rank, candidate.certain ? 0 : distance, candidate);
    };
    const TypeKey first_key = is_script ? key : TypeKey{key.class_id};
    for (auto entry = state_->offered.lower_bound({first_key, {}}); entry != state_->offered.end(); ++entry) {
        if (is_script ? entry->second.key != key : entry->second.key.class_id != key.class_id) break;
        consider(entry->second, users_version, input_guess);
    }
    for (const LayoutRow& row : built_in.rows) consider(row, own_version, table_guess);
    for (const auto* group : {&state_->tables, &state_->databases})
        for (const LayoutTable& table : *group)
            for (const LayoutRow& row : table.rows) consider(row, users_version, table_guess);
    std::ranges::stable_sort(ranked, {},
                             [](const auto& entry) { return std::pair(std::get<0>(entry), std::get<1>(entry)); });

    // When the hash matches, an object that does not fit is damaged, and a guess would only hide that.
    std::vector<Candidate> result;
    for (const auto& [rank, distance, candidate] : ranked)
        if (rank == same_hash || std::get<Rank>(ranked.front()) != same_hash) result.push_back(candidate);
    if (is_script) result.push_back({&state_->unknown_script, true, version});
    return result;
}

UnityVersion Layouts::likely_version(std::span<const TypeKey> keys, UnityVersion oldest, UnityVersion newest) const {
    std::vector<LayoutRow> matches;
    for (const LayoutRow& row : state_->built_in().rows)
        if (row.oldest && has_hash(row.key) && std::ranges::count(keys, row.key) > 0) matches.push_back(row);
    // The best version is where one of the ranges ends. Of equals, the newest is the most common in games.
    std::pair<ptrdiff_t, UnityVersion> best{0, {}};
    for (const LayoutRow& row : matches) {
        const UnityVersion version = std::clamp(row.newest, oldest, newest);
        const auto agrees = [&](const LayoutRow& other) { return other.oldest <= version && version <= other.newest; };
        best = std::max(best, {std::ranges::count_if(matches, agrees), version});
    }
    return best.second ? best.second : oldest;
}

} // namespace unprefab
