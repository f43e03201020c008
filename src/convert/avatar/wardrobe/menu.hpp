#pragma once

#include "convert/avatar/options.hpp"
#include "convert/avatar/wardrobe/stage.hpp"

#include <set>

namespace unprefab {

/// The values that an avatar's menus start with.
class Menu {
public:
    explicit Menu(const Stage& stage);

    /// The user's, which nothing else changes.
    Parameters chosen;
    /// All that are declared, with `chosen` over them.
    Parameters values;

    /// The first default of a name counts. Returns the parameter's value.
    float declare(std::string_view name, float initial);
    /// Those of a VRCExpressionParameters asset.
    void declare_all(std::optional<ObjectKey> asset);

    /// Lists the parameters in the report, and warns of a chosen one that is neither declared nor among `others`.
    void report(const Parameters& others) const;

private:
    const Stage& stage_;
    std::set<std::string, std::less<>> declared_;
};

} // namespace unprefab
