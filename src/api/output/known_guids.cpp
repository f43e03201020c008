#include "api/output/known_guids.hpp"

#include "convert/material/known_assets.hpp"

#include <algorithm>

namespace unprefab {
namespace {

struct KnownAsset {
    std::string_view guid;
    std::string_view what;
};

/// Unity copies these into a project on request, so packs refer to them and rarely hold them.
constexpr KnownAsset text_mesh_pro_essentials[] = {
    {"8f586378b4e144a9851e7b34d9b748ee", "font LiberationSans SDF"},
    {"2e498d1c8094910479dc3e1b768306a4", "font LiberationSans SDF - Fallback"},
    {"e3265ab4bf004d28a9537516768c1c75", "font file LiberationSans.ttf"},
    {"e73a58f6e2794ae7b1b7e50b7fb811b0", "material LiberationSans SDF - Drop Shadow"},
    {"79459efec17a4d00a321bdcc27bbc385", "material LiberationSans SDF - Outline"},
    {"c41005c129ba4d66911b75229fd70b45", "sprite asset EmojiOne"},
    {"dffef66376be4fa480fb02b19edbe903", "image EmojiOne.png"},
    {"f952c082cb03451daed3ee968ac6c63e", "Default Style Sheet"},
    {"3f5b5dff67a942289a9defa416b206f3", "TMP Settings"},
};

constexpr KnownAsset text_mesh_pro_extras[] = {
    {"8a89fa14b10d46a99122fd4f73fca9a2", "font Anton SDF"},
    {"125cb55b44b24c4393181402bc6200e6", "font Bangers SDF"},
    {"dc36b3fdc14f47ebb36fd484a67e268a", "font Electronic Highway Sign SDF"},
    {"0161d805a3764c089bef00bfe00793f5", "font Oswald Bold SDF"},
    {"5302535af1044152a457ed104f1f4b91", "font Roboto-Bold SDF"},
};

/// Empty if it is not known.
std::string description_of(const Guid& guid) {
    const std::string text = guid.text();
    for (const auto& [assets, package] :
         {std::pair<std::span<const KnownAsset>, const char*>{text_mesh_pro_essentials, "Essential Resources"},
          {text_mesh_pro_extras, "Examples & Extras"}})
        if (const auto found = std::ranges::find(assets, text, &KnownAsset::guid); found != assets.end())
            return fmt::format("TextMesh Pro's {}, from TMP {}", found->what, package);
    if (const std::string_view shader = known_shader_name(guid, 0); !shader.empty())
        return fmt::format("the shader {}", shader);
    if (const Value material = default_material_fields(guid, 0))
        return fmt::format("the material {}, which comes with the shader {}", material["m_Name"].text(),
                           material["shader"].text());
    return {};
}

std::string with_descriptions(std::string message) {
    constexpr size_t digits = 32;
    for (size_t space = message.find(' '); space != std::string::npos; space = message.find(' ', space + 1)) {
        const std::optional<Guid> guid = Guid::parse(std::string_view(message).substr(space + 1, digits));
        const size_t end = space + 1 + digits;
        if (!guid || message.compare(end, 2, " (") == 0) continue;
        if (const std::string what = description_of(*guid); !what.empty())
            message.insert(end, fmt::format(" ({})", what));
    }
    return message;
}

} // namespace

Report::Contents with_known_guids_named(Report::Contents report) {
    Report::Contents named;
    std::erase_if(report.entries, [&](const auto& entry) {
        if (entry.first.code != Code::missing_asset) return false;
        Report::Finding finding = entry.first;
        finding.message = with_descriptions(std::move(finding.message));
        named.entries.emplace(std::move(finding), entry.second);
        return true;
    });
    report.add(named);
    return report;
}

} // namespace unprefab
