#include "convert/permanent_ids.hpp"

#include "base/text.hpp"
#include "convert/id_registry.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// An id that the user or the game chose for an object.
struct Claim {
    /// The lowest wins a contested id.
    enum class Rank { user, game, game_copy };

    Rank rank = Rank::game;
    PermanentId id{};
    /// It settles a tie in a way that reordering does not change.
    PermanentId derived{};
    ObjectIndex object = no_object;
    std::string_view name;
};

/// .NET keeps the first three groups of a Guid little-endian, and prints them the other way round.
std::optional<PermanentId> of_dotnet_bytes(ByteSpan bytes) {
    constexpr uint8_t order[] = {3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15};
    PermanentId id{};
    if (bytes.size() != id.size()) return std::nullopt;
    for (size_t i = 0; i < id.size(); ++i) id[i] = bytes[order[i]];
    return id == PermanentId{} ? std::nullopt : std::optional(id);
}

std::optional<PermanentId> of_halves(Value fields) {
    if (!fields["_firstHalf"] || !fields["_secondHalf"]) return std::nullopt;
    const int64_t halves[] = {fields["_firstHalf"].integer(), fields["_secondHalf"].integer()};
    return of_dotnet_bytes({reinterpret_cast<const uint8_t*>(halves), sizeof halves});
}

std::optional<PermanentId> id_in_script(Value fields) {
    // Unity's GuidComponent.
    if (const Value stored = fields["serializedGuid"]; stored.size() == 16 || parse_id(stored.text()))
        return of_dotnet_bytes(stored.bytes());
    if (const auto id = of_halves(fields)) return id;
    // The halves may be a struct of their own.
    for (const Value member : fields.children())
        if (const auto id = of_halves(member)) return id;
    return std::nullopt;
}

/// Takes `@guid@` out of a name, and returns the guid.
std::optional<PermanentId> take_id_from(std::string& name) {
    const size_t last = name.rfind('@');
    const size_t first = last == std::string::npos || last == 0 ? std::string::npos : name.rfind('@', last - 1);
    if (first == std::string::npos) return std::nullopt;
    const std::optional<PermanentId> id = parse_id(std::string_view(name).substr(first + 1, last - first - 1));
    if (id) name = std::string(trim(name.substr(0, first))) + name.substr(last + 1);
    return id;
}

/// Unity numbers the copies of an object: "Well (2)".
bool is_named_as_copy(std::string_view name) {
    const size_t open = name.rfind(" (");
    return open != std::string_view::npos && name.ends_with(')') &&
           parse_integer(name.substr(open + 2, name.size() - open - 3));
}

void add_claims(SceneBuilder& builder, ObjectIndex index, std::vector<Claim>& claims) {
    const GameObject& object = builder.hierarchy[index];
    Node& node = builder.scene.nodes[index];
    const bool is_copy = is_named_as_copy(object.name);
    std::optional<PermanentId> kept = take_id_from(node.name);
    if (is_copy) kept.reset();
    for (const Component& component : object.components)
        if (!kept && component.class_id == ClassId::mono_behaviour) kept = id_in_script(component.fields);

    const IdRegistry& ids = builder.context.ids;
    const std::string_view name =
        ids.has_names() ? ids.name_for(builder.root.source, builder.hierarchy.path(index)) : "";
    if (!name.empty())
        claims.push_back({Claim::Rank::user, *named_id(name), node.id, index, name});
    else if (kept)
        claims.push_back({is_copy ? Claim::Rank::game_copy : Claim::Rank::game, *kept, node.id, index});
}

} // namespace

PermanentId derived_id(const Asset& asset, std::span<const int64_t> chain) {
    return derived_id(asset.is_built ? lower_case(asset.source) : asset.guid.text(), chain);
}

bool may_have_id(const Hierarchy& hierarchy, ObjectIndex object, const PermanentId& id) {
    std::string name(hierarchy[object].name);
    return derived_id(hierarchy.asset(), hierarchy.id_chain(hierarchy[object].entry)) == id ||
           take_id_from(name) == id ||
           std::ranges::any_of(hierarchy[object].components, [&](const Component& component) {
               return component.class_id == ClassId::mono_behaviour && id_in_script(component.fields) == id;
           });
}

void assign_permanent_ids(SceneBuilder& builder) {
    const Hierarchy& hierarchy = builder.hierarchy;
    std::vector<Claim> claims;
    for (ObjectIndex index = 0; index < hierarchy.objects().size(); ++index) {
        builder.scene.nodes[index].id = derived_id(hierarchy.asset(), hierarchy.id_chain(hierarchy[index].entry));
        add_claims(builder, index, claims);
    }
    if (!builder.root.number) return;
    std::ranges::sort(claims, {}, [](const Claim& claim) { return std::tie(claim.rank, claim.derived); });
    for (const Claim& claim : claims) {
        Node& node = builder.scene.nodes[claim.object];
        if (!builder.context.ids.claim(*builder.root.number, claim.id)) {
            builder.warn(Code::duplicate_guid, claim.object,
                         fmt::format("another object has the id {}, so this one got a derived id",
                                     claim.name.empty() ? text_of(claim.id) : std::string(claim.name)));
            continue;
        }
        node.id = claim.id;
        if (!claim.name.empty()) builder.scene.id_names.push_back({claim.object, std::string(claim.name)});
    }
}

} // namespace unprefab
