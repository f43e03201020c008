#include "api/inputs/unselected.hpp"

#include "api/inputs/selection.hpp"
#include "base/text.hpp"
#include "base/trace.hpp"

namespace unprefab {

void forget_warnings_about_unselected(const Library& library, std::span<const std::string> patterns,
                                      Report::Contents& about_inputs, const std::set<std::string>& assets_read) {
    if (patterns.empty()) return;
    const trace::Scope untraced(nullptr);
    const auto is_unselected_asset = [&](std::string_view source) {
        if (extension_of(source) == ".meta") source.remove_suffix(extension_of(source).size());
        const Asset* asset = library.find(source);
        if (!asset || assets_read.contains(asset->source)) return false;
        Report ignored;
        const Selectable thing{asset->source, stem_of(asset->source), {}, {asset}};
        return select({&thing, 1}, patterns, ignored).empty();
    };
    std::set<Report::Finding> forgotten;
    for (const auto& [finding, seen] : about_inputs.entries) {
        // An entry about a container has the asset as its object.
        const bool is_about_object = seen.count == 1 && !library.find(finding.asset);
        if (finding.level == Level::warning &&
            (is_unselected_asset(finding.asset) || (is_about_object && is_unselected_asset(seen.object))))
            forgotten.insert(finding);
    }
    for (const Report::Finding& finding : forgotten) about_inputs.entries.erase(finding);
    library.report().remove_if(
        [&](const Report::Finding& finding, const auto&) { return forgotten.contains(finding); });
}

} // namespace unprefab
