#pragma once

#include "unprefab/hooks.hpp"
#include "unprefab/model.h"

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

/// Gets 3D content out of Unity's files. Each function is one of the program's commands, as docs/commands.md describes
/// them. Paths are UTF-8. Bad input never throws: it is in the Outcome. Calls share no state.
namespace unprefab {

/// What to read, and with how much of the machine.
struct Inputs {
    /// Projects, packages, bundles, game folders or single files. Together they are one namespace.
    std::vector<std::string> paths;
    /// Names or patterns of what is wanted. Empty means all.
    std::vector<std::string> select;
    /// Files that `ids --json` wrote, with fileIDs harvested elsewhere.
    std::vector<std::string> id_tables;
    /// Class layouts for files without type trees.
    std::vector<std::string> layouts;
    /// Folders of .NET assemblies, for scripts in files without type trees. A game's own Managed folder is found.
    std::vector<std::string> assemblies;
    /// For builds whose version was stripped, such as "2021.3.16f1". Empty means that it is inferred.
    std::string unity_version;
    /// 0 means one for each core.
    unsigned jobs = 0;
    /// Bytes of unpacked data to keep in memory. 0 means half of the machine's.
    uint64_t memory = 0;
    /// A recipe's name or file, or "none". Empty means that it is detected.
    std::string recipe;
    /// Holds recipes besides the built-in ones.
    std::string recipe_folder;
    Hooks hooks;
    /// Asked often and from any thread, unless it is null. Once it is true the command ends soon, with the error
    /// "cancelled". What was written by then stays, and is in the manifest.
    std::function<bool()> is_cancelled;
    /// Of the names in zips and model files that are not Unicode, such as "shift_jis". Empty means that it is unknown.
    std::string name_encoding;
    /// The Blender program, through which .blend files are read. Empty means that they are not.
    std::string blender;
};

/// Called after each output, from any thread but never from two at once.
using Progress = std::function<void(size_t done, size_t total)>;

/// Receives what a command prints, piece by piece.
using Print = std::function<void(std::string_view text)>;

struct ConvertOptions {
    enum class Format { glb, gltf, entities, vrm, vrm0, godot };
    enum class Axis { x, z };
    /// `usual` is the first level alone, but all levels in entity lists.
    enum class Lod { usual, first, all };

    std::string output;
    Format format = Format::glb;
    Axis mirror = Axis::x;
    bool embed = false;
    bool keep_inactive = false;
    bool keep_origin = false;
    /// Outfits for a VRM to wear: the files, sources or names of prefabs or models.
    std::vector<std::string> outfits;
    Lod lod = Lod::usual;
    bool instancing = false;
    bool no_colliders = false;
    /// The name of one scene for all roots. Empty means a file for each.
    std::string combine;
    /// Each is PATH=NAME.
    std::vector<std::string> named_ids;
    /// Each is SHADER=CHANNEL[*SCALE], with one or two channels.
    std::vector<std::string> vertex_colors;
    bool no_animations = false;
    /// Otherwise clips play on the spot.
    bool keep_root_motion = true;
    /// Further clips: files, or patterns for the paths and names of clips in the inputs.
    std::vector<std::string> clips;
    /// 0 means no limit but the import settings'.
    int max_texture_size = 0;
    /// Names or GUIDs of shaders whose meshes keep all vertex data, and whose materials go in materials.json.
    std::vector<std::string> custom_shaders;
    Progress progress;
    /// Otherwise an output that an earlier run made from the same inputs and options is left as it is.
    bool force = false;
    /// Deletes the unedited files of outputs whose source is gone, and the textures that nothing uses any more.
    bool prune = false;
    /// Rigs and their clips get unit scale, and nothing moves in the world.
    bool apply_scale = false;
    /// A clip is written only for the first of the objects that play it.
    bool animations_once = false;
    /// For a VRM. Each is NAME=SHAPE[*WEIGHT][,SHAPE[*WEIGHT]]...
    std::vector<std::string> expressions;
    /// Of a VRM's menus. Each is NAME=VALUE.
    std::vector<std::string> parameters;
    /// What a VRM says of itself. Empty means what the avatar has.
    std::string avatar_name;
    std::vector<std::string> authors;
    /// Each is the name or address of a licence, or one of VRM's terms as FIELD=VALUE.
    std::vector<std::string> license;
    /// An image file, or "none".
    std::string thumbnail;
    /// `extras.unity` holds only what a custom property of Blender's can.
    bool blender_extras = false;
    /// Names, paths or ids of GameObjects. Each one that matches becomes a prefab, in place of the selected roots.
    std::vector<std::string> objects;
    /// With `combine`, the roots stand side by side.
    bool grid = false;
    /// With Format::gltf, each mesh and clip lies once in buffers/, for all outputs.
    bool share = false;
};

struct FormatInfo {
    ConvertOptions::Format format;
    /// As `--format` takes it.
    std::string_view name;
    /// Of the file that each root becomes, such as ".glb".
    std::string_view extension;
};

UNPREFAB_API std::vector<FormatInfo> formats();

struct Problem {
    /// As in report.json, such as "missing-asset".
    std::string code;
    std::string asset;
    std::string message;
};

struct Outcome {
    /// The files that the manifest gained, below the output folder.
    std::vector<std::string> files;
    /// An input is damaged, something could not be written, or there was nothing to do.
    std::vector<Problem> errors;
    /// The result differs from what Unity shows.
    std::vector<Problem> warnings;
    /// How many of `files` were up to date, and so not written again.
    size_t unchanged = 0;
};

enum class PrintFormat { text, json };

/// Writes every selected scene, prefab and model as glTF, with a manifest and a report.
UNPREFAB_API Outcome convert(const Inputs& inputs, const ConvertOptions& options);

/// Converts as `convert` does, but hands each scene to `use` and writes nothing. `use` is called as Progress is.
UNPREFAB_API Outcome read_scenes(const Inputs& inputs, const ConvertOptions& options,
                                 const std::function<void(const unprefab_scene&)>& use);

struct ExtractOptions {
    std::string output;
    /// Of extract_type_names(). Empty means all but "file".
    std::vector<std::string> types;
    /// Textures keep their pixels as stored.
    bool raw = false;
    Progress progress;
};

/// Writes single assets in everyday formats, with a manifest and a report.
UNPREFAB_API Outcome extract(const Inputs& inputs, const ExtractOptions& options);
UNPREFAB_API std::vector<std::string> extract_type_names();

/// Prints the roots, and as JSON also every asset or object.
UNPREFAB_API Outcome list(const Inputs& inputs, PrintFormat format, const Print& print);

struct ListFilter {
    /// Such as "Mesh", "prefab" or ".png". Empty means all.
    std::vector<std::string> classes;
    /// In bytes.
    uint64_t min_size = 0;
};

/// As `list`, but only what passes the filter.
UNPREFAB_API Outcome list_matching(const Inputs& inputs, const ListFilter& filter, PrintFormat format,
                                   const Print& print);
/// Prints only the `roots` array of that JSON, in one piece. It spares reading the name of every object.
UNPREFAB_API Outcome list_roots(const Inputs& inputs, const Print& print);

struct DumpOptions {
    /// Empty means all.
    std::vector<std::string> classes;
    std::vector<int64_t> ids;
};

/// Prints objects' fields, one line of JSON each.
UNPREFAB_API Outcome dump(const Inputs& inputs, const DumpOptions& options, const Print& print);

/// Prints the fileIDs that Unity gives to the objects of the one model among the inputs.
UNPREFAB_API Outcome model_ids(const Inputs& inputs, PrintFormat format, const Print& print);

struct CatalogOptions {
    /// Empty means all.
    std::string key;
    /// A bundle that is absent or has another size is an error.
    bool verify = false;
};

/// Prints the keys of the Addressables catalogs among the inputs, with their assets and bundles. It opens no bundle.
UNPREFAB_API Outcome catalog(const Inputs& inputs, const CatalogOptions& options, PrintFormat format,
                             const Print& print);

/// Prints where an object is in a folder that `convert` wrote.
UNPREFAB_API Outcome find_object(const std::string& output, const std::string& id_or_name, const Print& print);

/// Writes the type trees that the inputs carry to `file`, for Inputs::layouts.
UNPREFAB_API Outcome learn_layouts(const Inputs& inputs, const std::string& file);

/// Prints the recipes of `folder` and the built-in ones. A wrong one is an error.
UNPREFAB_API Outcome recipes(const std::string& folder, const Print& print);

struct Comparison {
    Outcome outcome;
    size_t differences = 0;
};

/// Prints where two output folders of `convert` differ in their objects, bounds and materials.
UNPREFAB_API Comparison compare(const std::string& first_folder, const std::string& second_folder, const Print& print);

UNPREFAB_API std::string_view version();

} // namespace unprefab
