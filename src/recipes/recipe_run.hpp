#pragma once

#include "recipes/content_index.hpp"
#include "unprefab/unprefab.hpp"

#include <set>

namespace unprefab {

class Prefabs;
struct ConvertSettings;
struct Scene;

/// One run's recipe and hooks. It finds the recipe while the inputs are opened, and then answers from any thread.
class RecipeRun {
public:
    /// `roots_only` lets catalogs open no more than the recipe's roots need. Throws Error if `inputs` names a recipe
    /// that is absent or wrong.
    RecipeRun(const Inputs& inputs, bool roots_only, Report& report);
    RecipeRun(const RecipeRun&) = delete;
    RecipeRun& operator=(const RecipeRun&) = delete;

    /// This object must outlive the Library.
    void prepare(LibrarySettings& settings);
    void finish(const Library& library);

    /// Null when there is none.
    const Recipe* recipe() const { return recipe_; }
    /// Empty when there is none.
    std::string shared_id() const;

    /// All roots, with the names that the recipe gives them. They are valid while this object is.
    std::vector<Root> named_roots(const Library& library);
    /// The indices of those that are converted when nothing is selected.
    std::vector<size_t> default_roots(const Library& library, Prefabs& prefabs, std::span<const Root> roots) const;
    /// A JSON object for the root's row in the manifest; empty if there is nothing to say.
    std::string metadata_of(const Root& root) const;

    void adjust(ConvertSettings& settings) const;
    /// Adds entities and vertex colours. Throws Error for a hook's wrong answer.
    void adjust(Scene& scene) const;

private:
    VolumePlan plan(const Volume& volume);
    bool is_for(const Recipe& recipe, const Volume& volume);
    void identify(const Volume& volume, std::span<const std::string> packs);
    const std::string& hash_of(const Source& package);
    std::vector<std::string> wanted_keys(std::span<const ContentIndex::Row> rows) const;
    bool is_root(const Library& library, Prefabs& prefabs, const Root& root) const;

    const Inputs& inputs_;
    bool roots_only_;
    Report& report_;
    std::vector<Recipe> candidates_;
    const Recipe* recipe_ = nullptr;
    ContentIndex index_;
    std::map<const ByteSource*, std::string> hashes_;
    std::set<std::string> shared_ids_;
    // What Roots point to.
    std::deque<std::string> addresses_;
    std::deque<std::vector<std::string>> keys_;
};

} // namespace unprefab
