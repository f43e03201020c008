/* Read-only views of what the library has read, for C and C++. Each is valid only during the call that hands it over.
 * Space is glTF's: right-handed, Y up, in metres, V downwards, linear colours. Text is UTF-8, and never null. An absent
 * array is null. Later releases may add members at the end of any of these structs. */
#ifndef UNPREFAB_MODEL_H
#define UNPREFAB_MODEL_H

#include <stddef.h>
#include <stdint.h>

#ifdef _WIN32
#define UNPREFAB_API
#else
#define UNPREFAB_API __attribute__((visibility("default")))
#endif

/* One object of the inputs. */
typedef struct unprefab_object {
    /* The asset's path in its project, or the name of the SerializedFile. */
    const char* file;
    /* Its fileID or path id. */
    int64_t id;
    const char* class_name;
    const char* name;
} unprefab_object;

/* RGBA, top row first. The layers, such as a cube's faces, follow each other. */
typedef struct unprefab_image {
    size_t width;
    size_t height;
    size_t layers;
    /* One of the two is null: an HDR texture has linear floats. */
    const uint8_t* bytes;
    const float* floats;
} unprefab_image;

/* A PNG or JPEG file; its size is 0 if the material has none. */
typedef struct unprefab_map {
    const uint8_t* file;
    size_t size;
    int uv_set;
    float scale[2];
    float offset[2];
} unprefab_map;

/* As glTF's metallic-roughness material. */
typedef struct unprefab_material {
    const char* name;
    const char* shader;
    float base_color[4];
    float metallic;
    float roughness;
    float emission[3];
    const unprefab_map* base_color_map;
    const unprefab_map* metallic_roughness_map;
    const unprefab_map* normal_map;
    const unprefab_map* emission_map;
    /* "OPAQUE", "MASK" or "BLEND". */
    const char* alpha_mode;
    float alpha_cutoff;
    int is_double_sided;
} unprefab_material;

typedef struct unprefab_submesh {
    /* "triangles", "lines", "line_strip" or "points". */
    const char* topology;
    size_t index_count;
    const uint32_t* indices;
    /* May be null. */
    const unprefab_material* material;
} unprefab_submesh;

typedef struct unprefab_morph_target {
    const char* name;
    /* The vertices that move, and 3 numbers for how far each does. */
    size_t vertex_count;
    const uint32_t* vertices;
    const float* offsets;
} unprefab_morph_target;

typedef struct unprefab_mesh {
    const char* name;
    size_t vertex_count;
    const float* positions; /* 3 for each vertex */
    const float* normals;   /* 3 */
    const float* tangents;  /* 4 */
    const float* colors;    /* 4 */
    const float* uvs[8];    /* 2 */
    const uint16_t* joints; /* 4 indices into the joints of the node's skin */
    const float* weights;   /* 4 */
    size_t submesh_count;
    const unprefab_submesh* const* submeshes;
    size_t morph_target_count;
    const unprefab_morph_target* const* morph_targets;
} unprefab_mesh;

typedef struct unprefab_skin {
    size_t joint_count;
    /* Indices into the scene's nodes. */
    const uint32_t* joints;
    /* 16 for each joint, column by column. */
    const float* inverse_bind_matrices;
} unprefab_skin;

/* A square grid. Sample (row, column) lies in its node's space at origin + row * row_step + column * column_step,
 * raised by heights[row * side + column] * height_step. */
typedef struct unprefab_terrain {
    size_t side;
    const uint16_t* heights;
    float origin[3];
    float column_step[3];
    float row_step[3];
    float height_step;
} unprefab_terrain;

typedef struct unprefab_node {
    const char* name;
    /* An index into the scene's nodes before this node's own, or -1. */
    int64_t parent;
    float translation[3];
    float rotation[4]; /* x, y, z, w */
    float scale[3];
    /* It and all below it are not drawn. */
    int is_hidden;
    /* Each of these may be null. Nodes that draw the same mesh point to the same one of the scene's. */
    const unprefab_mesh* mesh;
    const unprefab_skin* skin;
    const unprefab_terrain* terrain;
    /* Its permanent id; empty for a node that has none. */
    const char* id;
    /* A JSON object with the rest of what glTF output has under `extras.unity`. The files it names are not written. */
    const char* extras;
} unprefab_node;

typedef struct unprefab_track {
    size_t node;
    /* "translation", "rotation", "scale", "weights", "visibility", "light_color", "light_intensity", "light_range",
     * "vertical_fov", "base_color" or "emission". */
    const char* property;
    /* Otherwise values change linearly between keys. */
    int is_stepped;
    size_t key_count;
    size_t values_per_key;
    const float* times; /* seconds */
    const float* values;
} unprefab_track;

typedef struct unprefab_clip {
    const char* name;
    int loops;
    size_t track_count;
    const unprefab_track* const* tracks;
} unprefab_clip;

typedef struct unprefab_scene {
    const char* name;
    /* As in the manifest. */
    const char* source;
    size_t node_count;
    const unprefab_node* const* nodes;
    size_t mesh_count;
    const unprefab_mesh* const* meshes;
    size_t clip_count;
    const unprefab_clip* const* clips;
} unprefab_scene;

#endif
