// with_files RECIPE OUTPUT
#include <tafoni/output/inputs.h>
#include <tafoni/output/save.h>

int main(int count, char** words) {
    if (count != 3) return 2;
    tafoni::Recipe recipe = tafoni::load_recipe(words[1]);
    tafoni::read_inputs(recipe.parameters);
    tafoni::save(recipe, recipe.generator->make(recipe.parameters, {}), {{words[2]}});
}
