// A JSON catalog holds four tables in base64: keys, a bucket of entries for each key, the entries, and their options.

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/catalog/json_tables.hpp"
#include "formats/catalog/readers.hpp"
#include "formats/guid.hpp"

#include <nlohmann/json.hpp>

namespace unprefab::catalogs {
namespace {

/// The byte that leads a key or an entry's options.
enum class Tag : uint8_t { ascii, utf16, u16, u32, i32, hash, type, json };

constexpr size_t count_size = sizeof(uint32_t);

/// Indices in the catalog's lists; negative for none.
struct Entry {
    int32_t internal_id, provider, dependency_key, dependency_hash, data, primary_key, type;
};

/// A member of the type that `fallback` has.
template <class T>
T member_of(const nlohmann::json& object, const char* name, const T& fallback) {
    try {
        return object.value(name, fallback);
    } catch (const nlohmann::json::exception&) {
        fail(Code::damaged, "the catalog's {} cannot be read", name);
    }
}

nlohmann::json parse(std::string_view json) {
    return nlohmann::json::parse(json, nullptr, false);
}

/// Reads a text that its size leads, and moves past it.
template <class Size>
std::vector<uint8_t> take_counted(const Base64Table& table, uint64_t& offset) {
    const auto size = table.at<Size>(offset);
    offset += sizeof(Size) + size;
    return table.read(offset - size, size);
}

CatalogKey object_at(const Base64Table& table, uint64_t offset) {
    using Kind = CatalogKey::Kind;
    const uint8_t tag = table.byte_at(offset++);
    switch (static_cast<Tag>(tag)) {
    case Tag::ascii: return {Kind::text, std::string(as_text(take_counted<uint32_t>(table, offset)))};
    case Tag::utf16: return {Kind::text, from_utf16(take_counted<uint32_t>(table, offset))};
    case Tag::u16: return {Kind::number, std::to_string(table.at<uint16_t>(offset))};
    case Tag::u32: return {Kind::number, std::to_string(table.at<uint32_t>(offset))};
    case Tag::i32: return {Kind::number, std::to_string(table.at<int32_t>(offset))};
    case Tag::hash: return {Kind::hash, std::string(as_text(take_counted<uint8_t>(table, offset)))};
    case Tag::type: {
        const auto id = take_counted<uint8_t>(table, offset);
        return {Kind::type, id.size() == sizeof(Guid) ? load<Guid>(id.data()).text() : std::string(as_text(id))};
    }
    case Tag::json:
        take_counted<uint8_t>(table, offset); // its assembly
        take_counted<uint8_t>(table, offset); // its class
        return {Kind::object, from_utf16(take_counted<uint32_t>(table, offset))};
    }
    fail(Code::damaged, "offset {} of a table of the catalog: {} is no kind of key", offset - 1, tag);
}

class JsonCatalog final : public Catalog {
public:
    explicit JsonCatalog(Bytes bytes)
        : bytes_(std::move(bytes)), members_(split_members(without_bom(bytes_.text()))),
          keys_(table("m_KeyDataString")), entries_(table("m_EntryDataString")), extras_(table("m_ExtraDataString")) {
        index_buckets();
        for (const std::string_view type : items("m_resourceTypes"))
            types_.push_back(member_of(parse(type), "m_ClassName", std::string()));
    }

    std::string format() const override { return "JSON"; }
    KeyIndex key_count() const override { return bucket_starts_.size(); }
    CatalogKey key(KeyIndex index) const override { return object_at(keys_, key_offset(index)); }

    std::vector<LocationId> locations(KeyIndex index) const override {
        ByteReader reader(ByteSpan(buckets_).subspan(bucket_starts_[index] + count_size));
        std::vector<LocationId> ids(reader.read<uint32_t>());
        for (LocationId& id : ids) id = reader.read<uint32_t>();
        return ids;
    }

    std::vector<LocationId> dependencies(LocationId id) const override {
        const int32_t dependency_key = entry(id).dependency_key;
        if (dependency_key < 0) return {};
        return locations(checked(dependency_key, key_count(), "keys"));
    }

    Location location(LocationId id) const override {
        const Entry found = entry(id);
        Location result;
        // Early catalogs list primary keys apart from the others.
        result.primary_key = items("m_Keys").empty() ? key(checked(found.primary_key, key_count(), "keys")).text
                                                     : item("m_Keys", found.primary_key);
        result.internal_id = with_prefix(item("m_InternalIds", found.internal_id));
        result.provider = item("m_ProviderIds", found.provider);
        result.type = types_[checked(found.type, types_.size(), "m_resourceTypes")];
        if (found.data >= 0) result.bundle = bundle_options(object_at(extras_, found.data));
        mark_bundle(result);
        return result;
    }

private:
    /// Compares from the end, where addresses differ.
    bool may_be(KeyIndex index, std::string_view text) const override {
        const uint64_t start = key_offset(index);
        if (static_cast<Tag>(keys_.byte_at(start)) != Tag::ascii) return true;
        const uint64_t letters = start + 1 + count_size;
        if (keys_.byte_at(start + 1) != static_cast<uint8_t>(text.size()) || letters + text.size() > keys_.size())
            return false;
        for (size_t i = text.size(); i-- > 0;)
            if (!same_letter(keys_.byte_at(letters + i), text[i])) return false;
        return true;
    }

    Base64Table table(std::string_view name) const {
        const auto member = members_.find(name);
        return {name, member == members_.end() ? "" : member->second.json};
    }

    std::span<const std::string_view> items(std::string_view list) const {
        const auto member = members_.find(list);
        if (member == members_.end()) return {};
        return member->second.items;
    }

    static size_t checked(int64_t index, size_t count, std::string_view list) {
        if (index < 0 || std::cmp_greater_equal(index, count))
            fail(Code::damaged, "an entry of the catalog names item {} of its {}, which has {}", index, list, count);
        return index;
    }

    std::string item(std::string_view list, int64_t index) const {
        const auto all = items(list);
        return unquote(all[checked(index, all.size(), list)]);
    }

    /// A bucket is its key's offset, a count, and that many entries.
    void index_buckets() {
        const Base64Table digits = table("m_BucketDataString");
        buckets_ = digits.read(0, digits.size());
        ByteReader reader(buckets_);
        bucket_starts_.resize(reader.read_count(2 * count_size));
        for (uint32_t& start : bucket_starts_) {
            start = reader.position();
            reader.skip(count_size);
            reader.skip(reader.read_count(count_size) * count_size);
        }
    }

    uint32_t key_offset(KeyIndex index) const { return load<uint32_t>(buckets_.data() + bucket_starts_[index]); }
    Entry entry(LocationId id) const { return entries_.at<Entry>(count_size + uint64_t{id} * sizeof(Entry)); }

    /// `3#name` stands for the fourth prefix and then `name`.
    std::string with_prefix(std::string id) const {
        const size_t mark = id.find('#');
        if (mark == std::string::npos) return id;
        const int64_t prefix = parse_integer(std::string_view(id).substr(0, mark)).value_or(-1);
        if (prefix < 0 || prefix >= std::ssize(items("m_InternalIdPrefixes"))) return id;
        return item("m_InternalIdPrefixes", prefix) + id.substr(mark + 1);
    }

    static std::optional<BundleOptions> bundle_options(const CatalogKey& data) {
        if (data.kind != CatalogKey::Kind::object) return {};
        const nlohmann::json options = parse(data.text);
        if (!options.contains("m_BundleName")) return {};
        return BundleOptions{member_of(options, "m_BundleName", std::string()),
                             member_of(options, "m_Hash", std::string()), member_of(options, "m_Crc", uint32_t{}),
                             member_of(options, "m_BundleSize", uint64_t{})};
    }

    Bytes bytes_;
    std::map<std::string_view, JsonMember> members_;
    Base64Table keys_;
    Base64Table entries_;
    Base64Table extras_;
    std::vector<uint8_t> buckets_;
    std::vector<uint32_t> bucket_starts_;
    std::vector<std::string> types_;
};

} // namespace

std::string unquote(std::string_view json) {
    if (json.size() >= 2 && json.front() == '"' && json.find('\\') == std::string_view::npos)
        return std::string(json.substr(1, json.size() - 2));
    const nlohmann::json text = parse(json);
    if (!text.is_string()) fail(Code::damaged, "the catalog has {:.40} where a text belongs", json);
    return text.get<std::string>();
}

std::unique_ptr<const Catalog> open_json(Bytes bytes) {
    return std::make_unique<JsonCatalog>(std::move(bytes));
}

} // namespace unprefab::catalogs
