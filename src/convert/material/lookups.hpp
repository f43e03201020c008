#pragma once

#include "convert/context.hpp"
#include "convert/material/term.hpp"

#include <map>

namespace unprefab {

/// The sample's texture at any coordinates. That is a constant if they are, and a placed sample if they are scaled UVs.
Term looked_up(Context& context, Sample sample, const Term& u, const Term& v);

/// Over the whole texture.
float mean_texel(Context& context, const Sample& sample);

/// Makes terms again with other terms in place of some of their functions, and folds the results.
class TermRewriter {
public:
    /// Nothing to keep the function.
    using Rule = std::function<std::optional<Term>(const PixelFunction&)>;

    TermRewriter(Context& context, Rule rule) : context_(context), rule_(std::move(rule)) {}

    Term operator()(const Term& term);

private:
    Term rewritten(const Term& pattern);

    Context& context_;
    Rule rule_;
    std::map<uint64_t, Term> known_;
};

} // namespace unprefab
