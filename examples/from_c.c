/* Runs any generator from plain C:  from_c terrain out/ seed 3 samples 257
 * Build it with:  cc from_c.c $(pkg-config --cflags --libs tafoni-c) */
#include <tafoni.h>

#include <stdio.h>
#include <stdlib.h>

static void check(tafoni_status status) {
    if (status == TAFONI_OK) return;
    fprintf(stderr, "%s\n", tafoni_last_error());
    exit(EXIT_FAILURE);
}

static void print_remark(void* user, const char* remark) {
    fprintf(user, "note: %s\n", remark);
}

/* An engine would upload each mesh here. */
static void count_triangles(const tafoni_result* result, const tafoni_context* context) {
    tafoni_data* scene = NULL;
    check(tafoni_result_layer(result, "mesh", NULL, context, &scene));
    size_t nodes = 0;
    size_t triangles = 0;
    while (tafoni_data_node(scene, nodes))
        triangles += tafoni_data_node(scene, nodes++)->mesh->triangle_count;
    printf("%zu nodes with %zu triangles\n", nodes, triangles);
    tafoni_data_free(scene);
}

int main(int count, char** words) {
    if (count < 3 || count % 2 == 0) {
        fputs("Usage: from_c GENERATOR OUTPUT [NAME VALUE]...\n", stderr);
        return EXIT_FAILURE;
    }
    tafoni_context* context = NULL;
    check(tafoni_context_new(&context));
    tafoni_context_on_remark(context, print_remark, stderr);

    tafoni_recipe* recipe = NULL;
    check(tafoni_recipe_new(words[1], NULL, &recipe));
    for (int i = 3; i < count; i += 2) check(tafoni_recipe_set(recipe, words[i], words[i + 1]));

    tafoni_result* result = NULL;
    check(tafoni_make(recipe, context, &result));
    const char* output = words[2];
    check(tafoni_result_save(result, &output, 1, context, NULL));
    count_triangles(result, context);

    tafoni_result_free(result);
    tafoni_recipe_free(recipe);
    tafoni_context_free(context);
    return EXIT_SUCCESS;
}
