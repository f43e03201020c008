#include "assets/script.hpp"

#include "assets/script_names.hpp"
#include "base/once.hpp"
#include "base/text.hpp"
#include "formats/managed/script_layouts.hpp"
#include "formats/serialized/serialized_file.hpp"
#include "storage/volume.hpp"

#include <algorithm>
#include <deque>

namespace unprefab {
namespace {

bool is_dll(std::string_view path) {
    return extension_of(path) == ".dll";
}

std::string path_in_input(const Asset& asset) {
    const std::string& container = asset.volume->name;
    return container.empty() ? std::string(asset.stored_path) : fmt::format("{}/{}", container, asset.stored_path);
}

/// The object that `resolve` finds, or none if no input holds its file.
template <class Resolve>
std::optional<ObjectKey> if_present(Resolve resolve) {
    try {
        return resolve();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace

struct Scripts::State {
    /// One Managed folder. A run may hold several games, each with an Assembly-CSharp.dll.
    struct Game {
        const Volume* volume = nullptr;
        std::string folder;
        managed::ScriptLayouts layouts;
    };

    State(const Library& owner, std::span<const Volume> assemblies) : library(owner), names(owner) {
        const auto add_game = [&](const Volume* volume, std::string_view folder) -> Game& {
            Game& game = games.emplace_back(volume, std::string(folder));
            for (const Volume& given : assemblies)
                for (const StoredFile& file : given.files)
                    if (is_dll(file.path)) game.layouts.assemblies.add(file_name_of(file.path), file.source);
            return game;
        };
        for (const Asset* asset : library.assets()) {
            if (!equal_ignoring_case(file_name_of(folder_of(asset->stored_path)), "Managed") || !is_dll(asset->source))
                continue;
            const std::string path = path_in_input(*asset);
            const auto same = std::ranges::find_if(games, [&](const Game& game) {
                return game.volume == asset->volume && game.folder == folder_of(path);
            });
            Game& game = same != games.end() ? *same : add_game(asset->volume, folder_of(path));
            game.layouts.assemblies.add(file_name_of(path), asset->data);
        }
        if (games.empty()) add_game(nullptr, {});
    }

    const managed::ScriptLayouts& layouts_near(const Asset& asset) const {
        const std::string path = path_in_input(asset);
        const auto nearness = [&](const Game& game) {
            return std::pair(game.volume == asset.volume, std::ranges::mismatch(path, game.folder).in1 - path.begin());
        };
        return std::ranges::max_element(games, {}, nearness)->layouts;
    }

    /// Objects are read again and again, so each finding is made once.
    void report(Level level, Code code, const Asset& asset, const std::string& script, const std::string& cause) {
        reported.get({&asset, script}, [&] {
            library.report().add(level, code, {asset.source, script}, "a script's fields are left unread: " + cause);
            return true;
        });
    }

    const Library& library;
    ScriptNames names;
    std::deque<Game> games;
    OnceMap<std::pair<const Asset*, std::string>, bool> reported;
};

Scripts::Scripts(const Library& library, std::span<const Volume> assemblies)
    : state_(std::make_unique<State>(library, assemblies)) {}

Scripts::~Scripts() = default;

ScriptClass Scripts::class_of(const Object& behaviour) const {
    const Asset& from = *behaviour.key.asset;
    const Value script = behaviour.fields["m_Script"];
    return state_->names.of(if_present([&] { return state_->library.resolve(from, script); }),
                            state_->library.guid_of(from, script), behaviour.fields);
}

ScriptClass Scripts::class_of(const Hierarchy& hierarchy, const Component& behaviour) const {
    const Value script = behaviour.fields["m_Script"];
    return state_->names.of(if_present([&] { return hierarchy.asset_at(behaviour, script); }),
                            hierarchy.guid_at(behaviour, script), behaviour.fields);
}

Value Scripts::complete(const Asset& asset, size_t index, Value leading, Arena& arena) const {
    const managed::ScriptLayouts& layouts = state_->layouts_near(asset);
    const ScriptClass script = class_of({{&asset}, ClassId::mono_behaviour, leading});
    const auto give_up = [&](Level level, Code code, const std::string& cause) {
        if (leading["m_UnreadBytes"].size() > 0) state_->report(level, code, asset, script.full_name(), cause);
        return leading;
    };
    if (script.name.empty()) return give_up(Level::info, Code::missing_asset, "no input holds its MonoScript");
    if (layouts.assemblies.empty())
        return give_up(Level::warning, Code::not_converted,
                       "the file has no type trees, and no input holds the game's assemblies; give the game's folder "
                       "or --assemblies, or --cpp2il for an IL2CPP game");
    const auto& file = static_cast<const SerializedFile&>(state_->library.objects(asset));
    const Layout* layout = nullptr;
    try {
        layout = &layouts.of_script({script.assembly, script.name_space, script.name}, file.version());
        return file.read_as(index, *layout, arena, layouts.of_referenced(file.version()));
    } catch (const Error& error) {
        // The message leaves out the offset, or it would depend on which object was read first.
        if (layout != nullptr)
            return give_up(
                Level::warning, Code::unsupported,
                fmt::format("the class in {}.dll does not fit the object's bytes exactly; the assemblies may "
                            "be of another version of the game",
                            script.assembly));
        return give_up(Level::warning, error.code(),
                       error.file().empty() ? error.what() : fmt::format("{}: {}", error.file(), error.what()));
    }
}

} // namespace unprefab
