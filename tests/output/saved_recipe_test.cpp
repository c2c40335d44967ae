// Which saved recipes may be overwritten without losing an edit.
#include "output/folder/saved_recipe.h"

#include <tafoni/recipe/recipe.h>

#include "support/files.h"

#include <gmock/gmock.h>

namespace tafoni {
namespace {

bool may_be_saved_again(const std::filesystem::path& path) {
    return folder::is_saved_recipe(path) &&
           folder::edits_lost_to(load_recipe(path).parameters, path) == folder::LostEdits::none;
}

TEST(SavedRecipe, NoCommentOfAnEarlierReleaseIsTakenForAnEdit) {
    int recipes = 0;
    for (const auto& file :
         std::filesystem::directory_iterator(test::source_directory() / "tests/promises/revision-1")) {
        if (file.path().extension() != ".toml") continue;
        EXPECT_TRUE(may_be_saved_again(file)) << file.path() << ": add the old help to retired_help.h";
        ++recipes;
    }
    EXPECT_GT(recipes, 20);
}

TEST(SavedRecipe, ANoteAddedToOldHelpIsAnEdit) {
    std::string text =
        test::read_file(test::source_directory() / "tests/promises/revision-1/terrain-eroded.toml");
    text.insert(text.find("invented land"), "my ");
    const test::TemporaryDirectory folder;
    test::write_file(folder / "recipe.toml", text);
    EXPECT_FALSE(may_be_saved_again(folder / "recipe.toml"));
}

}  // namespace
}  // namespace tafoni
