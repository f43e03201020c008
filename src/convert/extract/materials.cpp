#include "convert/extract/materials.hpp"

#include "assets/saved_material.hpp"
#include "convert/context.hpp"
#include "convert/extract/references.hpp"
#include "convert/material/shader_lookup.hpp"

namespace unprefab {

void write_material(ExtractTask& task, const ExtractItem& item) {
    const SavedMaterial material = load_material(task.context.library, item.key);
    JsonWriter json;
    const auto write_by_name = [&](std::string_view key, const auto& values) {
        json.key(key).begin_object();
        for (const auto& [name, value] : values) json.member(name, value);
        json.end_object();
    };
    json.begin_object().member("name", item.name).member("shader", find_shader(task.context, material).name);
    json.member("render_queue", material.render_queue).key("keywords").array(material.keywords);
    write_by_name("tags", material.tags);
    write_by_name("numbers", material.numbers);
    write_by_name("colors", material.colors);
    json.key("textures").begin_object();
    for (const auto& [name, slot] : material.textures) {
        json.key(name).begin_object().member("scale", slot.scale).member("offset", slot.offset);
        write_target(json, task, item, *slot.from, Reference::of(slot.reference));
        json.end_object();
    }
    task.write(item, json.end_object().end_object());
}

} // namespace unprefab
