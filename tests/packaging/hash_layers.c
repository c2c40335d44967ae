/* Reads lines of a recipe's path and its layers, with tabs between, and prints a hash of each layer.
 * Windows would not give the paths as UTF-8 in the arguments. */
#include <tafoni.h>

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const size_t type_bytes[] = {1, 8, 4, 8};

static void check(tafoni_status status) {
    if (status == TAFONI_OK) return;
    fprintf(stderr, "%s\n", tafoni_last_error());
    exit(EXIT_FAILURE);
}

/* FNV-1a. */
static void add(uint64_t* hash, const void* bytes, size_t count) {
    for (size_t i = 0; bytes && i < count; ++i) *hash = (*hash ^ ((const uint8_t*)bytes)[i]) * 0x100000001b3;
}

static void add_node(uint64_t* hash, const tafoni_node* node) {
    const tafoni_mesh* mesh = node->mesh;
    add(hash, mesh->positions, 12 * mesh->vertex_count);
    add(hash, mesh->normals, 12 * mesh->vertex_count);
    add(hash, mesh->uvs, 8 * mesh->vertex_count);
    add(hash, mesh->triangles, 12 * mesh->triangle_count);
    add(hash, node->translation, sizeof node->translation);
    add(hash, node->rotation, sizeof node->rotation);
    add(hash, &node->scale, sizeof node->scale);
}

static void add_placements(uint64_t* hash, const tafoni_placements* placed) {
    add(hash, placed->positions, 24 * placed->count);
    add(hash, placed->rotations, 32 * placed->count);
    add(hash, placed->scales, 8 * placed->count);
    add(hash, placed->prototypes, 4 * placed->count);
    add(hash, placed->ids, 8 * placed->count);
}

static uint64_t hash_of(const tafoni_data* data) {
    uint64_t hash = 0xcbf29ce484222325;
    for (size_t i = 0; tafoni_data_grid(data, i); ++i) {
        const tafoni_grid* grid = tafoni_data_grid(data, i);
        add(&hash, grid->samples, type_bytes[grid->type] * grid->channels * grid->width * grid->height);
    }
    for (size_t i = 0; tafoni_data_node(data, i); ++i) add_node(&hash, tafoni_data_node(data, i));
    for (size_t i = 0; tafoni_data_line(data, i); ++i)
        add(&hash, tafoni_data_line(data, i)->points, 24 * tafoni_data_line(data, i)->count);
    for (size_t i = 0; tafoni_data_column(data, i); ++i) {
        const tafoni_column* column = tafoni_data_column(data, i);
        add(&hash, column->values, type_bytes[column->type] * column->count);
    }
    if (tafoni_data_placements(data)) add_placements(&hash, tafoni_data_placements(data));
    return hash;
}

static void print_hashes(char* line) {
    tafoni_recipe* recipe = NULL;
    tafoni_result* result = NULL;
    check(tafoni_recipe_load(strtok(line, "\t\n"), &recipe));
    check(tafoni_make(recipe, NULL, &result));
    for (const char* layer = strtok(NULL, "\t\n"); layer; layer = strtok(NULL, "\t\n")) {
        tafoni_data* data = NULL;
        check(tafoni_result_layer(result, layer, NULL, NULL, &data));
        printf("%s %016" PRIx64 "\n", layer, hash_of(data));
        tafoni_data_free(data);
    }
    tafoni_result_free(result);
    tafoni_recipe_free(recipe);
}

int main(void) {
    char line[4096];
    while (fgets(line, sizeof line, stdin)) print_hashes(line);
    return EXIT_SUCCESS;
}
