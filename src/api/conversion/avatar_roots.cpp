#include "api/conversion/avatar_roots.hpp"

#include "api/conversion/root_selection.hpp"
#include "base/text.hpp"
#include "convert/avatar/avatar.hpp"

#include <algorithm>

namespace unprefab {
namespace {

/// The asset whose source the path ends in. It need not be a root: the input may be one file of its project.
const Asset* asset_of_file(const Library& library, std::string path) {
    std::ranges::replace(path, '\\', '/');
    for (std::string_view rest = path;; rest.remove_prefix(rest.find('/') + 1)) {
        if (const Asset* asset = library.find(rest); asset && !asset->is_built) return asset;
        if (rest.find('/') == std::string_view::npos) return nullptr;
    }
}

} // namespace

std::vector<Root> find_outfits(const Context& context, std::span<const Root> roots) {
    std::vector<Root> outfits;
    for (const std::string& pattern : context.settings.outfits) {
        if (!context.settings.avatars) fail(Code::unsupported, "--attach puts an outfit on a VRM; add --format vrm");
        const size_t before = outfits.size();
        if (const Asset* asset = asset_of_file(context.library, pattern)) {
            outfits.push_back({RootKind::prefab, asset->source, std::string(stem_of(asset->source)), {asset}});
        } else {
            for (const size_t i : select_roots(context.library, roots, {&pattern, 1}))
                if (roots[i].kind != RootKind::scene && !roots[i].is_mesh) outfits.push_back(roots[i]);
            // A prefab usually has the name of its model, and only one of them is to be worn.
            const auto found = std::span(outfits).subspan(before);
            if (std::ranges::count(found, RootKind::prefab, &Root::kind) != 0)
                outfits.erase(
                    std::ranges::remove(outfits.begin() + before, outfits.end(), RootKind::model, &Root::kind).begin(),
                    outfits.end());
        }
        if (outfits.size() == before)
            fail(Code::no_match, "--attach {} names no prefab or model; give its package as a further input", pattern);
    }
    return outfits;
}

std::vector<size_t> only_avatars(Context& context, std::span<const Root> roots, std::span<const size_t> selected,
                                 std::span<const Root> outfits) {
    std::vector<uint8_t> is_avatar(roots.size());
    context.pool.for_each(selected.size(), [&](size_t i) {
        const Root& root = roots[selected[i]];
        if (std::ranges::count(outfits, root.source, &Root::source) != 0) return;
        context.report.attempt(Level::error, {root.source},
                               [&] { is_avatar[selected[i]] = has_avatar(context, root); });
    });
    std::vector<size_t> avatars(selected.begin(), selected.end());
    std::erase_if(avatars, [&](size_t i) { return !is_avatar[i]; });
    return avatars;
}

} // namespace unprefab
