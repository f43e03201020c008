/* Prints what each scene of the inputs holds, without writing any file.
 *
 *     cc scene_summary.c $(pkg-config --cflags --libs unprefab) -o scene_summary
 *     ./scene_summary Pack.unitypackage
 */
#include <unprefab/unprefab.h>

#include <stdio.h>

static size_t count_triangles(const unprefab_mesh* mesh) {
    size_t indices = 0;
    for (size_t i = 0; i < mesh->submesh_count; ++i) indices += mesh->submeshes[i]->index_count;
    return indices / 3;
}

static void print_terrain(const char* name, const unprefab_terrain* terrain) {
    uint16_t highest = 0;
    for (size_t i = 0; i < terrain->side * terrain->side; ++i)
        if (terrain->heights[i] > highest) highest = terrain->heights[i];
    printf("  terrain %s: %zu samples a side, up to %.1f m\n", name, terrain->side, highest * terrain->height_step);
}

static void print_clip(const unprefab_clip* clip) {
    float seconds = 0;
    for (size_t i = 0; i < clip->track_count; ++i) {
        const unprefab_track* track = clip->tracks[i];
        if (track->times[track->key_count - 1] > seconds) seconds = track->times[track->key_count - 1];
    }
    printf("  clip %s: %zu tracks, %.2f s\n", clip->name, clip->track_count, seconds);
}

static void print_scene(void* user, const unprefab_scene* scene) {
    (void)user;
    size_t triangles = 0;
    for (size_t i = 0; i < scene->node_count; ++i)
        if (scene->nodes[i]->mesh) triangles += count_triangles(scene->nodes[i]->mesh);
    printf("%s: %zu nodes, %zu triangles\n", scene->source, scene->node_count, triangles);
    for (size_t i = 0; i < scene->node_count; ++i)
        if (scene->nodes[i]->terrain) print_terrain(scene->nodes[i]->name, scene->nodes[i]->terrain);
    for (size_t i = 0; i < scene->clip_count; ++i) print_clip(scene->clips[i]);
}

int main(int argc, char** argv) {
    unprefab_job* job = unprefab_new(NULL);
    if (!job) return 1;
    for (int i = 1; i < argc; ++i) unprefab_set(job, "input", argv[i]);
    const int failed = unprefab_read_scenes(job, print_scene);
    if (failed) fprintf(stderr, "%s\n", unprefab_outcome(job));
    unprefab_free(job);
    return failed;
}
