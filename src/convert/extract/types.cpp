#include "convert/extract/types.hpp"

#include "assets/audio.hpp"
#include "assets/script.hpp"
#include "codecs/audio/vorbis_setups.hpp"
#include "convert/context.hpp"
#include "convert/extract/animations.hpp"
#include "convert/extract/images.hpp"
#include "convert/extract/materials.hpp"
#include "convert/extract/shaders.hpp"
#include "convert/mesh/mesh.hpp"
#include "formats/value_json.hpp"

namespace unprefab {
namespace {

template <MediaFile (*load)(const Library&, ObjectKey)>
void write_media(ExtractTask& task, const ExtractItem& item) {
    const MediaFile file = load(task.context.library, item.key);
    task.write(item, file.extension, file.data);
}

void write_audio(ExtractTask& task, const ExtractItem& item) {
    const MediaFile file = load_audio(task.context.library, item.key, &task.context.cache<VorbisSetups>());
    task.write(item, file.extension, file.data);
}

void write_mesh(ExtractTask& task, const ExtractItem& item) {
    task.sink.write_glb(item.stem + ".glb", convert_lone_mesh(task.context, item.key));
}

std::string script_name_of(const Library& library, ObjectKey behaviour) {
    return library.scripts().class_of(library.read(behaviour)).name;
}

void write_script_data(ExtractTask& task, const ExtractItem& item) {
    JsonWriter json;
    write_json(json, task.context.library.read(item.key).fields);
    task.write(item, json);
}

void write_stored_file(ExtractTask& task, const ExtractItem& item) {
    task.write(item, {}, item.stored->read_all());
}

constexpr ClassId movie_texture{152};

constexpr ClassId texture_classes[] = {ClassId::texture_2d, ClassId::cubemap, ClassId::texture_2d_array,
                                       ClassId::cubemap_array, ClassId::texture_3d};
constexpr ClassId video_classes[] = {ClassId::video_clip, movie_texture};
template <ClassId id>
constexpr ClassId only[] = {id};

constexpr std::string_view image_extensions =
    ".bmp .dds .exr .gif .hdr .iff .jpeg .jpg .pict .png .psd .tga .tif .tiff ";

constexpr ExtractType types[] = {
    {"texture", "textures", write_texture, texture_classes, image_extensions, true},
    {.name = "sprite",
     .plural = "sprites",
     .write = write_sprite,
     .classes = only<ClassId::sprite>,
     .extensions = image_extensions,
     .list_parts = list_sprites,
     .shared_input = texture_of_sprite},
    {"mesh", "meshes", write_mesh, only<ClassId::mesh>, "", true},
    {"audio", "sounds", write_audio, only<ClassId::audio_clip>, ".aif .aiff .flac .it .mod .mp3 .ogg .s3m .wav .xm "},
    {"text", "texts", write_media<load_text>, only<ClassId::text_asset>,
     ".bytes .csv .fnt .htm .html .json .md .txt .xml .yaml "},
    {"font", "fonts", write_media<load_font>, only<ClassId::font>, ".dfont .fon .otf .ttc .ttf "},
    {"video", "videos", write_media<load_video>, video_classes,
     ".asf .avi .dv .m4v .mov .mp4 .mpeg .mpg .ogv .vp8 .webm .wmv "},
    {.name = "script-data",
     .plural = "script_data",
     .write = write_script_data,
     .classes = only<ClassId::mono_behaviour>,
     .describe = script_name_of},
    {.name = "sprite-data",
     .plural = "sprite_data",
     .write = write_sprite_data,
     .classes = only<ClassId::sprite>,
     .extensions = image_extensions,
     .list_parts = list_sprites},
    {"material", "materials", write_material, only<ClassId::material>, "", true},
    {.name = "animation",
     .plural = "animations",
     .write = write_animation,
     .classes = only<ClassId::animation_clip>,
     .is_in_models = true,
     .shared_input = input_of_animation},
    {.name = "shader",
     .plural = "shader_files",
     .write = write_shader,
     .classes = only<ClassId::shader>,
     .extensions = ".cginc .compute .glslinc .hlsl .shader .shadergraph .shadersubgraph ",
     .describe = built_shader_name},
    {.name = "file", .plural = "files", .write = write_stored_file, .restores_files = true},
};

} // namespace

std::span<const ExtractType> extract_types() {
    return types;
}

} // namespace unprefab
