/* The C API; docs/libraries.md describes it. Text is UTF-8. A function that returns int gives 0 for success, and else
 * 1, with the cause in unprefab_outcome. Jobs share nothing. */
#ifndef UNPREFAB_H
#define UNPREFAB_H

#include "unprefab/model.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Inputs, options and callbacks, and the outcome of the last call. Only one thread may use it at a time, but for
 * unprefab_cancel. */
typedef struct unprefab_job unprefab_job;

/* `user` is passed to every callback. Null when there is no memory. */
UNPREFAB_API unprefab_job* unprefab_new(void* user);
UNPREFAB_API void unprefab_free(unprefab_job* job);

/* "input", or an option of the program without its dashes, such as "output" or "select". A repeatable one is added to.
 * A flag takes "true" or "false", and "memory" a number of bytes. */
UNPREFAB_API int unprefab_set(unprefab_job* job, const char* option, const char* value);

/* Called after each output, from any thread but never from two at once. */
UNPREFAB_API void unprefab_set_progress(unprefab_job* job, void (*progress)(void* user, size_t done, size_t total));

/* From any thread or callback. The job's running call, and every later one, ends soon with the error "cancelled". */
UNPREFAB_API void unprefab_cancel(unprefab_job* job);

/* JSON of the last call, valid until the next: {"files", "unchanged", "errors", "warnings"}. */
UNPREFAB_API const char* unprefab_outcome(const unprefab_job* job);

UNPREFAB_API int unprefab_convert(unprefab_job* job);
UNPREFAB_API int unprefab_extract(unprefab_job* job);
/* Prints the JSON of `unprefab list --json`, piece by piece. */
UNPREFAB_API int unprefab_list(unprefab_job* job, void (*print)(void* user, const char* text, size_t size));
/* Prints only its "roots" array, in one piece. */
UNPREFAB_API int unprefab_list_roots(unprefab_job* job, void (*print)(void* user, const char* text, size_t size));
/* Converts, but hands over each scene and writes nothing. */
UNPREFAB_API int unprefab_read_scenes(unprefab_job* job, void (*use)(void* user, const unprefab_scene* scene));

/* Opens the inputs for the four functions below, as Content in content.hpp does, until the job is freed. If some are
 * damaged the result is 1, and the objects of the others can still be read. */
UNPREFAB_API int unprefab_open(unprefab_job* job, size_t* object_count);
UNPREFAB_API int unprefab_read_object(unprefab_job* job, size_t index,
                                      void (*use)(void* user, const unprefab_object* object));
UNPREFAB_API int unprefab_read_fields(unprefab_job* job, size_t index,
                                      void (*use)(void* user, const char* json, size_t size));
UNPREFAB_API int unprefab_read_texture(unprefab_job* job, size_t index,
                                       void (*use)(void* user, const unprefab_image* image));
UNPREFAB_API int unprefab_read_mesh(unprefab_job* job, size_t index,
                                    void (*use)(void* user, const unprefab_mesh* mesh));

/* Where a hook puts its answer. One that gives none leaves things as they would be without it. */
typedef struct unprefab_answer unprefab_answer;
/* Copies `text`. */
UNPREFAB_API void unprefab_answer_with(unprefab_answer* answer, const char* text);

/* Those of hooks.hpp. Each may be null, and may be called from several threads at once. */
typedef struct unprefab_hooks {
    void (*rewrite_id)(void* user, const char* internal_id, unprefab_answer* path);
    int (*choose_root)(void* user, const char* kind, const char* source, const char* name, int is_chosen);
    void (*map_shader)(void* user, const char* shader, unprefab_answer* family);
    void (*map_script)(void* user, const char* script, const char* fields, unprefab_answer* type,
                       unprefab_answer* data);
    /* The mesh has no submeshes. Returns whether it has filled `colors`, which holds 4 for each vertex. */
    int (*color_vertices)(void* user, const unprefab_mesh* mesh, const char* material, const char* shader,
                          float* colors);
    void (*decrypt_block)(void* user, const char* bundle, size_t block_index, uint8_t* block, size_t size);
} unprefab_hooks;

/* Copies `hooks`. */
UNPREFAB_API void unprefab_set_hooks(unprefab_job* job, const unprefab_hooks* hooks);

UNPREFAB_API const char* unprefab_version(void);

#ifdef __cplusplus
}
#endif

#endif
