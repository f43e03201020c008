#pragma once

#include "assets/animation/clip.hpp"
#include "assets/sprite.hpp"
#include "base/json_writer.hpp"
#include "convert/extract/extract.hpp"

#include <functional>

namespace unprefab {

/// What the items of one task share.
struct ExtractTask {
    Context& context;
    ExtractSink& sink;
    /// Textures keep their pixels as stored.
    bool raw = false;
    /// The ExtractItem::stem of an object as the named type, whether or not this run writes it. Empty if it is none.
    std::function<std::string(std::string_view type, ObjectKey key)> stem_of;
    /// The texture of the task's sprites.
    Once<Image> sprite_texture;
    ClipCache clips;

    void write(const ExtractItem& item, std::string_view ending, ByteSpan content) const {
        sink.write_file(item.stem + std::string(ending), content);
    }
    void write(const ExtractItem& item, JsonWriter& json) const { write(item, ".json", as_bytes(json.take() + '\n')); }
};

/// A value of `--type`.
struct ExtractType {
    std::string_view name;
    /// Its key among the report's totals.
    std::string_view plural;
    /// Throws Error.
    void (*write)(ExtractTask& task, const ExtractItem& item);
    /// The classes of its objects.
    std::span<const ClassId> classes;
    /// The extensions by which Unity imports a project's file as this type, each followed by a space.
    std::string_view extensions;
    /// A model file can hold such objects.
    bool is_in_models = false;
    /// It takes the files of containers as they are stored. Such a type is extracted only when it is named.
    bool restores_files = false;

    // These may be null, and may throw Error.

    /// For a file that is several items.
    std::vector<SheetEntry> (*list_parts)(const Library& library, const Asset& file) = nullptr;
    /// For an object without a name.
    std::string (*describe)(const Library& library, ObjectKey key) = nullptr;
    /// Items that give the same object here run as one task.
    ObjectKey (*shared_input)(Context& context, ObjectKey key) = nullptr;
};

std::span<const ExtractType> extract_types();

} // namespace unprefab
