#include "formats/value_json.hpp"

#include <algorithm>
#include <charconv>
#include <map>

namespace unprefab {
namespace {

/// YAML does not mark text, so a name such as `01` or `7` is known by its key. Ids need more digits than a double has.
bool holds_text(std::string_view key) {
    constexpr std::string_view keys[] = {"fileID",        "m_PathID",    "rid",    "name",   "path",
                                         "attribute",     "m_TagString", "m_Text", "m_text", "_typelessdata",
                                         "m_IndexBuffer", "m_Data",      "Hash"};
    constexpr std::string_view endings[] = {"Name", "Names", "Path", "guid", "Guid", "GUID"};
    return std::ranges::count(keys, key) > 0 ||
           std::ranges::any_of(endings, [&](std::string_view ending) { return key.ends_with(ending); });
}

size_t take_digits(std::string_view& text) {
    const size_t count = std::ranges::find_if(text, [](char c) { return c < '0' || c > '9'; }) - text.begin();
    text.remove_prefix(count);
    return count;
}

bool take_one_of(std::string_view& text, std::string_view characters) {
    const bool found = !text.empty() && characters.find(text.front()) != std::string_view::npos;
    text.remove_prefix(found);
    return found;
}

/// Whether the text is a JSON number that a double holds. Unity gives every exponent a sign, and hex digits have none.
bool is_exact_number(std::string_view text) {
    constexpr size_t exact_digits = 15;
    constexpr size_t exponent_digits = 2;
    take_one_of(text, "-");
    const bool leading_zero = text.starts_with('0');
    const size_t whole = take_digits(text);
    if (whole == 0 || whole > exact_digits || (leading_zero && whole > 1)) return false;
    if (take_one_of(text, ".") && take_digits(text) == 0) return false;
    if (!take_one_of(text, "eE")) return text.empty();
    if (!take_one_of(text, "+-")) return false;
    const size_t exponent = take_digits(text);
    return exponent > 0 && exponent <= exponent_digits && text.empty();
}

bool repeats_a_key(std::span<const Value> members) {
    constexpr size_t few = 32;
    if (members.size() > few) {
        std::vector<std::string_view> keys(members.size());
        std::ranges::transform(members, keys.begin(), &Value::key);
        std::ranges::sort(keys);
        return std::ranges::adjacent_find(keys) != keys.end();
    }
    for (size_t i = 1; i < members.size(); ++i)
        if (std::ranges::count(members.first(i), members[i].key(), &Value::key) > 0) return true;
    return false;
}

bool is_reference(std::span<const Value> members) {
    constexpr size_t most_members = 3;
    if (members.empty() || members.size() > most_members) return false;
    return members[0].key() == "fileID" || (members[0].key() == "m_FileID" && members.back().key() == "m_PathID");
}

JsonWriter& write_digits(JsonWriter& json, std::string_view number) {
    return json.raw(number);
}

FieldTree& write_digits(FieldTree& tree, std::string_view number) {
    return tree.digits(number);
}

/// `Sink` is a JsonWriter or a FieldTree.
template <class Sink>
class ValueWriter {
public:
    ValueWriter(Sink& json, const std::function<bool(Sink&, Value)>& write_reference)
        : json_(json), write_reference_(write_reference) {}

    /// The items of a list go by the list's key.
    void write(Value value, std::string_view key) {
        switch (value.kind()) {
        case Value::Kind::absent: json_.null(); break;
        case Value::Kind::string: json_.value(value.text()); break;
        case Value::Kind::plain:
            is_exact_number(value.text()) && !holds_text(key) ? write_digits(json_, value.text())
                                                              : json_.value(value.text());
            break;
        case Value::Kind::number: write_number(value, key); break;
        case Value::Kind::map: write_map(value); break;
        case Value::Kind::packed:
        case Value::Kind::list: write_array(value, key); break;
        }
    }

private:
    void write_number(Value number, std::string_view key) {
        switch (number.scalar()) {
        case Scalar::boolean: json_.value(number.flag()); break;
        case Scalar::f32: json_.value(number.real()); break;
        case Scalar::f64: json_.value(number.number()); break;
        case Scalar::i64: write_as_text(number.integer()); break;
        case Scalar::u64: write_as_text(static_cast<uint64_t>(number.integer())); break;
        default:
            // A path id had 32 bits before Unity 5.
            if (key == "m_PathID")
                write_as_text(number.integer());
            else
                json_.value(number.integer());
        }
    }

    void write_as_text(auto integer) {
        char digits[24];
        json_.value(std::string_view(digits, std::to_chars(digits, std::end(digits), integer).ptr));
    }

    void write_array(Value items, std::string_view key) {
        if (items.kind() == Value::Kind::packed && items.scalar() == Scalar::u8) {
            json_.hex(items.bytes());
            return;
        }
        json_.begin_array();
        for (const Value item : items) write(item, key);
        json_.end_array();
    }

    void write_map(Value map) {
        const std::span<const Value> members = map.children();
        if (write_reference_ && is_reference(members) && write_reference_(json_, map)) return;
        json_.begin_object();
        if (repeats_a_key(members)) {
            write_grouped(members);
        } else {
            for (const Value& member : members) {
                json_.key(member.key());
                write(member, member.key());
            }
        }
        json_.end_object();
    }

    void write_grouped(std::span<const Value> members) {
        std::map<std::string_view, std::vector<Value>> groups;
        for (const Value& member : members) groups[member.key()].push_back(member);
        for (const Value& member : members) {
            const auto group = groups.extract(member.key());
            if (!group) continue;
            json_.key(member.key());
            write(group.mapped().size() == 1 ? member : Value::of_list(group.mapped()), member.key());
        }
    }

    Sink& json_;
    const std::function<bool(Sink&, Value)>& write_reference_;
};

} // namespace

void write_json(JsonWriter& json, Value value, const ReferenceWriter& write_reference) {
    ValueWriter(json, write_reference).write(value, value.key());
}

void add_fields(FieldTree& tree, Value value, const std::function<bool(FieldTree&, Value)>& add_reference) {
    ValueWriter(tree, add_reference).write(value, value.key());
}

} // namespace unprefab
