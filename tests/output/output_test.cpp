// Saving a product's layers and recipe, and reading a recipe's inputs.
#include <tafoni/io/elevation.h>
#include <tafoni/io/write.h>
#include <tafoni/output/inputs.h>
#include <tafoni/output/save.h>
#include <tafoni/recipe/fill_recipe.h>

#include "io/file_hash.h"
#include "output/names.h"
#include "recipe/toy.h"
#include "support/errors.h"
#include "support/files.h"

namespace tafoni::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;

Grid<float> ramp() {
    Grid<float> heights(4, 3);
    for (std::size_t i = 0; i < heights.size(); ++i) heights.data()[i] = 0.1F * static_cast<float>(i);
    return heights;
}

Scene one_triangle() {
    const Mesh mesh = {.positions = {{0, 0, 0}, {0, 0, 1}, {1, 0, 0}}, .triangles = {{0, 1, 2}}};
    return {{{"triangle", std::make_shared<Mesh>(mesh), std::make_shared<Material>()}}};
}

/// A product with a layer of each type, which records the vertex cap of each request.
class Save : public testing::Test {
protected:
    Save() {
        generator.layers = {{"height", "", "height.tif"},
                            {"color"},
                            {"mesh", "", "mesh.glb"},
                            {"preview", "", "preview.png"}};
        RasterSource<float> heights = raster_of(ramp());
        heights.range = [](const Context&) { return Range{0, 0.85}; };
        const Image image(4, 3, {1, 2, 3, 255});
        product.layers = {layer("height", heights), layer("color", raster_of(image)),
                          layer("mesh", one_triangle()), layer("preview", ReliefMap{{ramp()}, image})};
        product.settled = [this](const Context&) {
            Parameters settled = recipe.parameters;
            settled.set("coverage", 0.125);
            return settled;
        };
    }

    template <class T>
    Layer layer(const std::string& name, const T& value) {
        return {name, LayerMaker<T>([this, value](const LayerRequest& request) {
                    caps.push_back(request.vertex_cap);
                    return value;
                })};
    }

    /// Saves into the folder, and returns "LAYER:PATH" for each file.
    std::vector<std::string> save_as(const std::vector<std::string>& texts) {
        std::vector<Output> outputs;
        for (const std::string& text : texts) {
            const Output output = parse_output(text);
            outputs.push_back({folder.path() / output.path, output.layer});
        }
        files = save(recipe, product, outputs, context,
                     [this](const std::string& text) { remarks.push_back(text); });
        std::vector<std::string> names;
        for (const SavedFile& file : files) {
            EXPECT_EQ(file.bytes, fs::file_size(file.path));
            names.push_back(file.layer + ":" + file.path.lexically_relative(folder.path()).string());
        }
        return names;
    }

    /// A valid output comes first, to show that no work starts before all outputs are checked.
    void expect_refusal(const std::string& output, ErrorKind kind, const std::string& words) {
        EXPECT_THAT([&] { save_as({"good.tif", output}); }, fails_with(kind, words));
        EXPECT_THAT(caps, testing::IsEmpty()) << output;
    }

    TemporaryDirectory folder;
    Generator generator = toy_generator();
    Recipe recipe = {&generator, generator.defaults};
    Product product;
    Context context;
    std::vector<SavedFile> files;
    std::vector<std::optional<std::size_t>> caps;
    std::vector<std::string> remarks;
};

TEST_F(Save, GivesAFormatItsNaturalLayerAndTheRecipeLast) {
    EXPECT_THAT(save_as({"a.toml", "a.png", "b.TIF", "new/a.stl"}),
                ElementsAre("height:a.png", "height:b.TIF", "mesh:new/a.stl", "recipe:a.toml"));
}

TEST_F(Save, WritesALayerByName) {
    EXPECT_THAT(save_as({"color=a.png", "Preview=x=y.png", "./a=b.tif", "color=d/", "recipe=d/"}),
                ElementsAre("color:a.png", "preview:x=y.png", "height:./a=b.tif", "color:d/color.png",
                            "recipe:d/recipe.toml"));
}

TEST_F(Save, GivesAFolderTheDefaultSet) {
    const auto default_set = ElementsAre("height:out/height.tif", "mesh:out/mesh.glb",
                                         "preview:out/preview.png", "recipe:out/recipe.toml");
    EXPECT_THAT(save_as({"out/"}), default_set);
    EXPECT_THAT(save_as({"out"}), default_set) << "now that it exists";
    EXPECT_THAT(read_file(folder / "out/recipe.toml"), HasSubstr("coverage = 0.125"));
}

TEST_F(Save, CapsOnlyTheDefaultSet) {
    save_as({"a.glb", "mesh=named/", "out/"});
    constexpr std::size_t cap = 1025 * 1025;
    EXPECT_THAT(caps, ElementsAre(std::nullopt, std::nullopt, cap, cap, cap));
}

TEST_F(Save, ReportsTheRangeAndClipping) {
    save_as({"a.r16", "a.r32"});
    EXPECT_EQ(files[0].range, (Range{0, 0.85}));
    EXPECT_EQ(files[1].range, std::nullopt);
    EXPECT_THAT(remarks, ElementsAre(HasSubstr("a.r16: 3 samples lay outside 0..0.85 and were clipped")));
}

TEST_F(Save, RefusesWhatMakesNoSenseBeforeAnyWork) {
    expect_refusal("hieght=a.tif", ErrorKind::bad_value, "Unknown layer 'hieght'. Did you mean 'height'?");
    expect_refusal("a.gbl", ErrorKind::bad_value, "unknown format '.gbl'. Did you mean '.glb'?");
    expect_refusal("mesh=a.png", ErrorKind::bad_value, "a .png file cannot hold 'mesh'. Use .glb");
    expect_refusal("out", ErrorKind::bad_value, "out/ for a folder");
    expect_refusal("new/../good.tif", ErrorKind::bad_value, "Two outputs would be written to");
    recipe.parameters.set("seed", "caf\xe9");
    expect_refusal("out/", ErrorKind::bad_value, "not UTF-8");
}

TEST_F(Save, RefusesABlockedPathBeforeAnyWork) {
    write_file(folder / "file", "");
    fs::create_directories(folder / "out/mesh.glb");
    expect_refusal("file/new/a.tif", ErrorKind::bad_output, "file is not a folder");
    expect_refusal("out/", ErrorKind::bad_output, "a folder has that name");
}

TEST_F(Save, NeverOverwritesAnInputUnderAnyName) {
    write_file(folder / "in/height.tif", "precious");
    write_file(folder / "mine.toml", "precious");
    fs::create_directory_symlink("in", folder / "link");
    recipe.parameters.set("ground", (folder / "in/height.tif").string());
    recipe.hand_written_file = folder / "mine.toml";
    for (const char* output : {"in/", "link/height.tif", "new/../link/height.tif", "mine.toml"}) {
        expect_refusal(output, ErrorKind::bad_value, "would overwrite the input");
    }
}

TEST_F(Save, NamesTheFileInItsProgress) {
    std::vector<std::string> stages;
    context.progress = [&](std::string_view stage, double /*done*/) { stages.emplace_back(stage); };
    save_as({"new/a.r32"});
    EXPECT_THAT(stages, testing::Contains(testing::StartsWith("a.r32: ")));
}

TEST_F(Save, StopsWhenAsked) {
    std::stop_source source;
    source.request_stop();
    context.stop = source.get_token();
    expect_refusal("out/", ErrorKind::cancelled, "Cancelled");
}

TEST_F(Save, StoresAnInputFromMemoryBesideTheRecipe) {
    const auto ground = std::make_shared<Heightfield>(Heightfield{ramp(), {.spacing = 0.3}});
    recipe.parameters = Parameters(Toy{.ground = {.value = ground, .options = {.cell = 99}}});
    EXPECT_THAT(
        [&] {
            save_as({"a.toml", "a.ground.tif"});
        },
        fails_with(ErrorKind::bad_value, "Two outputs"));
    EXPECT_THAT(save_as({"out/a.toml"}), ElementsAre("ground:out/a.ground.tif", "recipe:out/a.toml"));

    Parameters read = load_recipe(folder / "out/a.toml", {.catalogue = {&generator, 1}}).parameters;
    read_inputs(read);
    EXPECT_EQ(read.as<Toy>().ground.value->heights, ground->heights);
    EXPECT_EQ(read.as<Toy>().ground.value->place.spacing, 0.3);
}

TEST(NewFolder, IsOneHarmlessNameWhateverTheSeed) {
    const auto folder_for = [](const std::string& seed) {
        return new_folder_for({&toy_generator(), Parameters(Toy{.seed = seed})}).path.string();
    };
    EXPECT_EQ(folder_for("Höhe-7"), "toy-Höhe-7/");
    EXPECT_EQ(folder_for("../a b"), "toy-___a_b/");
    EXPECT_EQ(folder_for(std::string(47, 'a') + "山山"), "toy-" + std::string(47, 'a') + "山/");
}

TEST(ReadInputs, DecodesHashesAndPassesOnTheReadersNotes) {
    const TemporaryDirectory folder;
    const std::string path = folder / "hill.csv";
    write_file(path, "1,2,3\n4,nan,6\n7,8,9\n");
    Parameters parameters(Toy{.ground = {.file = {path}, .options = {.cell = 5}}});
    std::vector<std::string> remarks;
    read_inputs(parameters, [&](const std::string& remark) { remarks.push_back(remark); });

    const Elevation expected = read_elevation(path, {.cell = 5});
    const ElevationInput& ground = parameters.as<Toy>().ground;
    EXPECT_EQ(ground.value->heights, expected.field.heights);
    EXPECT_EQ(ground.value->place.spacing, 5);
    EXPECT_EQ(ground.file.hash, file_hash(path));
    EXPECT_THAT(remarks, testing::Contains("hill.csv: " + expected.notes.at(0)));
}

TEST(ReadInputs, NoticesAChangedOrMissingFile) {
    const TemporaryDirectory folder;
    const std::string path = folder / "hill.tif";
    write_numbers(path, raster_of(ramp()));
    Parameters parameters(Toy{.ground = {.file = {path, file_hash(path)}}});
    const auto read = [&] { read_inputs(parameters); };

    write_numbers(path, raster_of(Grid<float>(4, 3, 0)));
    EXPECT_THAT(read, fails_with(ErrorKind::bad_input, "hill.tif has changed since the recipe was saved"));
    EXPECT_THAT(read, fails_with(ErrorKind::bad_input, "deleting the hash under [ground]"));
    fs::remove(path);
    EXPECT_THAT(read, fails_with(ErrorKind::bad_input, "hill.tif is missing"));
}

TEST(InputsFromMemory, GiveTheSameFillingOnceStored) {
    const Mesh inward = {.positions = {{0, 0, 1}, {0.1F, 0, 0}, {0, 1, 0}, {1, 0, 0}},
                         .triangles = {{1, 3, 2}, {1, 2, 0}, {1, 0, 3}, {3, 0, 2}}};
    const Outline wedge = {{{{0, 0}, {0.1, 1}, {1.0 / 3, 0}}}};
    const Polyline bend = {{{0, 0.1, 0}, {1.0 / 3, 0.2, 1}, {2, 0, 1}}};
    Image halves(2, 1, {200, 10, 0, 255});
    halves(1, 0) = {0, 10, 200, 255};
    for (FillParams params : {FillParams{.shapes = {{.file = {std::make_shared<Figure>(inward)}}}},
                              FillParams{.container = {.file = {std::make_shared<Figure>(wedge)}}},
                              FillParams{.path = {std::make_shared<Polyline>(bend)}}}) {
        params.count = 30;
        const TemporaryDirectory folder;
        const auto run = [&](const Recipe& recipe, const std::string& name) {
            save(recipe, recipe.generator->make(recipe.parameters, {}),
                 {{folder / (name + ".glb")}, {folder / (name + ".toml")}});
            return read_file(folder / (name + ".glb"));
        };
        const FillRecipe given = {params, {.color_image = {std::make_shared<Image>(halves)}}};
        const std::string first = run({&find_generator("fill"), Parameters(given)}, "first");
        Recipe saved = load_recipe(folder / "first.toml");
        read_inputs(saved.parameters);
        EXPECT_TRUE(run(saved, "second") == first);
    }
}

TEST(InputsFromMemory, KeepAPicturesOpacityOnceStored) {
    Image picture(2, 1, {200, 10, 0, 255});
    picture(1, 0) = {0, 10, 200, 40};
    const FillRecipe given = {{.count = 30}, {.color_image = {std::make_shared<Image>(picture)}}};
    const Recipe recipe = {&find_generator("fill"), Parameters(given)};
    const TemporaryDirectory folder;
    save(recipe, recipe.generator->make(recipe.parameters, {}), {{folder / "recipe.toml"}});

    Recipe saved = load_recipe(folder / "recipe.toml");
    read_inputs(saved.parameters);
    EXPECT_TRUE(*saved.parameters.as<FillRecipe>().look.color_image.value == picture);
}

}  // namespace
}  // namespace tafoni::test
