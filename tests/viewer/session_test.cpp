// The viewer's session: edits, reloads, presets and exports, without OpenGL.
#include "viewer/session.h"

#include "support/files.h"

#include <gmock/gmock.h>

#include <thread>

namespace tafoni::viewer {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

class ViewerSession : public testing::Test {
protected:
    ViewerSession() {
        rewrite("relief = 2");
        const std::vector<std::string> words = {file, "--seed", "9"};
        const cli::ViewRequest request = cli::read_view_request(words).value();
        session = std::make_unique<Session>(request, Subject{request.read_job().recipe, Scene()});
    }

    void rewrite(const std::string& line) {
        test::write_file(file, "generator = 'terrain'\nmethod = 'fractal'\nsamples = 33\n" + line);
        // The file system's clock may be too coarse to tell two writes apart.
        std::filesystem::last_write_time(
            file, std::filesystem::file_time_type::clock::now() + std::chrono::seconds(++writes));
    }

    /// Polls until the session is idle, and returns the recipe of the last subject made.
    std::optional<Recipe> wait() {
        std::optional<Recipe> last;
        do {
            if (const auto subject = session->poll()) last = subject->recipe;
            std::this_thread::sleep_for(1ms);
        } while (session->is_making() || session->is_writing());
        return last;
    }

    static Value value_of(const std::optional<Recipe>& recipe, std::string_view path) {
        return recipe ? recipe->parameters.get(path).value : Value();
    }

    test::TemporaryDirectory folder;
    std::string file = folder / "land.toml";
    int writes = 0;
    std::unique_ptr<Session> session;
};

TEST_F(ViewerSession, ShowsTheLastOfManyChanges) {
    EXPECT_EQ(wait(), std::nullopt);
    for (const double relief : {0.5, 0.6, 0.7}) {
        session->change({"relief", relief});
        session->poll();
    }
    EXPECT_EQ(value_of(wait(), "relief"), Value(0.7));
    session->change({"relief", "steep"});
    EXPECT_TRUE(session->notice().is_error);
    EXPECT_EQ(value_of(session->recipe(), "relief"), Value(0.7));
}

TEST_F(ViewerSession, ReloadsTheFileUnderTheFlags) {
    rewrite("relief = 0.5\nseed = 1");
    const std::optional<Recipe> shown = wait();
    EXPECT_EQ(value_of(shown, "relief"), Value(0.5));
    EXPECT_EQ(value_of(shown, "seed"), Value("9"));
}

TEST_F(ViewerSession, KeepsTheLastGoodRecipe) {
    for (const auto& [line, words] : {std::pair("releif = 1", "relief"),
                                      {"relief = ", "land.toml"},
                                      {"elevation = 'gone.tif'", "gone.tif"}}) {
        rewrite(line);
        EXPECT_EQ(wait(), std::nullopt);
        EXPECT_TRUE(session->notice().is_error);
        EXPECT_THAT(session->notice().text, HasSubstr(words));
        EXPECT_EQ(value_of(session->recipe(), "relief"), Value(2.0));
    }
    rewrite("relief = 1.5");
    EXPECT_EQ(value_of(wait(), "relief"), Value(1.5));
    EXPECT_FALSE(session->notice().is_error);
}

TEST_F(ViewerSession, KeepsTheSeedAndTheInputUnderAPreset) {
    test::write_file(folder / "hill.csv", "1,20,3\n40,90,60\n7,80,9\n");
    session->change({"elevation", (folder / "hill.csv").string()});
    session->change({"elevation.cell", 70.0});
    session->use_preset("");
    const std::optional<Recipe> shown = wait();
    EXPECT_EQ(value_of(shown, "relief"), Value(1.0));
    EXPECT_EQ(value_of(shown, "seed"), Value("9"));
    EXPECT_EQ(value_of(shown, "elevation.cell"), Value(70.0));
}

TEST_F(ViewerSession, KeepsANestedInputToo) {
    test::write_file(file, "generator = 'pile'\n[region]\nfile = 'shape.obj'");
    session = std::make_unique<Session>(cli::ViewRequest{}, Subject{load_recipe(file), Scene()});
    session->use_preset("");
    EXPECT_EQ(value_of(session->recipe(), "region.file"), Value((folder / "shape.obj").string()));
}

TEST_F(ViewerSession, SavesOverItsOwnRecipeButNotOverAnEditedOne) {
    const Output output = {folder / "saved.toml", "recipe"};
    for (const double relief : {0.5, 0.6}) {
        session->change({"relief", relief});
        session->write(output);
    }
    wait();
    EXPECT_EQ(value_of(load_recipe(output.path), "relief"), Value(0.6));
    std::filesystem::last_write_time(output.path, std::filesystem::last_write_time(output.path) + 1s);
    session->write(output);
    wait();
    EXPECT_THAT(session->notice().text, HasSubstr("Save under another name"));
}

TEST_F(ViewerSession, PassesOnWhatAnExportWarnsOf) {
    session->change({"output-range", "-9000..-8000"});
    wait();
    session->write({folder / "clipped.r16"});
    wait();
    EXPECT_THAT(session->notice().text, HasSubstr("were clipped"));
}

TEST_F(ViewerSession, FinishesItsFilesButSparesAHandWrittenRecipe) {
    const std::string before = test::read_file(file);
    session->write({file, "recipe"});
    wait();
    EXPECT_TRUE(session->notice().is_error);
    EXPECT_EQ(test::read_file(file), before);

    session->change({"relief", 0.25});
    session->write({folder / "out/"});
    session.reset();
    EXPECT_EQ(value_of(load_recipe(folder / "out/recipe.toml"), "relief"), Value(0.25));
    EXPECT_TRUE(std::filesystem::exists(folder / "out/height.tif"));
}

}  // namespace
}  // namespace tafoni::viewer
