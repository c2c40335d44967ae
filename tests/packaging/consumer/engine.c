/* Prints the bytes of the same heights as game.cpp. */
#include <tafoni.h>

#include <stdio.h>

int main(void) {
    const char* text =
        "generator = 'terrain'\nseed = 'driftwood'\norigin = [0, 0]\nspacing = 64\nsamples = 65";
    tafoni_recipe* recipe = NULL;
    tafoni_result* result = NULL;
    tafoni_data* data = NULL;
    if (tafoni_recipe_parse(text, NULL, &recipe) || tafoni_make(recipe, NULL, &result) ||
        tafoni_result_layer(result, "height", NULL, NULL, &data)) {
        fputs(tafoni_last_error(), stderr);
        return 1;
    }
    const tafoni_grid* grid = tafoni_data_grid(data, 0);
    fwrite(grid->samples, sizeof(float), (size_t)grid->width * (size_t)grid->height, stdout);
    return 0;
}
