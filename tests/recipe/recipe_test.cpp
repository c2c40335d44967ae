#include <tafoni/recipe/presets.h>
#include <tafoni/recipe/recipe.h>

#include "recipe/toy.h"
#include "support/errors.h"
#include "support/files.h"

#include <bit>
#include <cmath>

namespace tafoni::test {
namespace {

namespace fs = std::filesystem;
using testing::HasSubstr;

Recipe parse(const std::string& text, const fs::path& file = "toy.toml") {
    return parse_recipe(text, file, {.catalogue = {&toy_generator(), 1}});
}

/// `lines` begin on line 2.
Toy toy_with(const std::string& lines, const fs::path& file = "toy.toml") {
    return parse("generator = 'toy'\n" + lines, file).parameters.as<Toy>();
}

std::string text_of(const Toy& toy, const fs::path& folder = ".") {
    return recipe_text({&toy_generator(), Parameters(toy)}, folder);
}

std::vector<std::pair<std::string, Value>> values_of(const Parameters& parameters) {
    std::vector<std::pair<std::string, Value>> values;
    for (const Entry& entry : parameters.entries()) values.emplace_back(entry.path, entry.value);
    return values;
}

TEST(SavedRecipe, ListsEveryParameterWithItsMeaning) {
    Toy toy;
    toy.ground.file = {"maps/hill.tif", "xxh3:0123"};
    toy.ground.options.cell = 30;
    EXPECT_EQ(text_of(toy, "out"),
              R"(# Saved by Tafoni. 'tafoni make' on this file gives the same result again.
generator = "toy"
revision = 2
seed = "1"                      # Any word
walled = true                   # Has a wall
style = "plain"                 # Its look (plain, ornate)
wall-height = 3.0               # Of the wall (m)
gate = [0.0, 0.0, 0.0]          # The way in (m)
depths = [0.0, 1.0]             # Of the moat (m)
plots = [8, 8]                  # Along each side
count = 5                       # Houses
coverage = "auto"               # Share built on
moss = 0.25                     # How green

[ground]                        # What it stands on
path = "../maps/hill.tif"
hash = "xxh3:0123"
cell = 30.0                     # Spacing of the input grid, where the file has none (m)
range = "auto"                  # Heights that an image's black and white stand for (m)
sketch = "auto"                 # Shrink a rough painting to this many samples across; the rest is generated
encoding = "auto"               # How an image's colours stand for heights (shades, terrain-rgb, terrarium)
legend = ""                     # The heights of an image's colours, as in 2050c0=-50,40a040=100,fff=2km
samples = "auto"                # Samples along each side of a raw file that is not square
south-first = false             # The input's first row is its southern one, as in Unity's raw files
height-unit = "auto"            # Unit of the input's heights, where the file has none or is wrong (m, ft, us-ft)

[tint]                          # Its colour
strength = 0.5                  # How strong

[[towers]]                      # Its towers
height = 10.0                   # How tall (m)
windows = 4                     # How many

[towers.tint]                   # Its colour
strength = 0.5                  # How strong
)");
}

TEST(SavedRecipe, GivesBackEveryKind) {
    const Toy toy = {.ground = {.file = {"a b/höhe.tif", "xxh3:0123"}, .options = {0.1, Range{-5, 7}}},
                     .seed = "18446744073709551615",
                     .walled = false,
                     .style = Toy::Style::ornate,
                     .tint = {0.75},
                     .towers = {{1, {0.1}, 7}, {2, {0.2}, 8}},
                     .gate = {-1e12, 1.0 / 3, 1e-7},
                     .depths = {-2.5, 1e300},
                     .plots = {3, 4},
                     .count = std::nullopt,
                     .coverage = 0.3};
    const Parameters read = parse(text_of(toy)).parameters;
    EXPECT_EQ(values_of(read), values_of(Parameters(toy)));
    EXPECT_EQ(read.input_file("ground").hash, "xxh3:0123");
}

TEST(SavedRecipe, KeepsAnEmptyListEmpty) {
    EXPECT_TRUE(parse(text_of({.towers = {}})).parameters.as<Toy>().towers.empty());
}

TEST(SavedRecipe, KeepsEveryBitOfADouble) {
    std::vector<double> numbers = {-0.0, 5e-324, 0.1 + 0.2, 1e15, 1e16, 1e22, 0x1p63, 1.7976931348623157e308};
    for (int i = 0; i < 200; ++i) numbers.push_back(std::bit_cast<double>(Random(1).bits(i)));
    for (const double number : numbers) {
        if (!std::isfinite(number)) continue;
        const double read = parse(text_of({.moss = number})).parameters.as<Toy>().moss;
        EXPECT_EQ(std::bit_cast<std::uint64_t>(read), std::bit_cast<std::uint64_t>(number)) << number;
    }
}

TEST(SavedRecipe, KeepsASeedAsText) {
    for (const std::string seed : {"auto", "007", "say \"hi\" # \\", "two\nlines = 1\x7f", "山"}) {
        EXPECT_EQ(parse(text_of({.seed = seed})).parameters.as<Toy>().seed.text(), seed);
    }
    EXPECT_THAT([] { text_of({.seed = "caf\xe9"}); }, fails_with(ErrorKind::bad_value, "not UTF-8"));
}

TEST(SavedRecipe, ReachesItsInputThroughLinks) {
    const TemporaryDirectory root;
    write_file(root / "disk/maps/hill.tif", "");
    fs::create_directories(root / "disk/deep/out");
    fs::create_directories(root / "project");
    fs::create_directory_symlink(root / "disk/maps", root / "project/maps");
    fs::create_directory_symlink(root / "disk/deep/out", root / "project/linked");
    const Toy toy = {.ground = {.file = {root / "project/maps/hill.tif"}}};

    EXPECT_THAT(text_of(toy, root / "project/out"), HasSubstr(R"(path = "../maps/hill.tif")"));
    EXPECT_THAT(text_of(toy, root / "project/linked"), HasSubstr(R"(path = "../../maps/hill.tif")"));
}

TEST(HandWrittenRecipe, MayLeaveEverythingOut) {
    EXPECT_EQ(values_of(Parameters(toy_with(""))), values_of(toy_generator().defaults));
}

TEST(HandWrittenRecipe, TakesUnitsUnderscoresAndFlagSpellings) {
    const Toy toy = toy_with(R"(
        wall_height = "4km"
        Style = "Ornate"
        seed = 42
        gate = ["-5km", 2, "50cm"]
        depths = "-3..2m"
        plots = "3x4"
        tint.strength = 1)");
    EXPECT_EQ(toy.wall_height, 4000);
    EXPECT_EQ(toy.style, Toy::Style::ornate);
    EXPECT_EQ(toy.seed.text(), "42");
    EXPECT_EQ(toy.gate, glm::dvec3(-5000, 2, 0.5));
    EXPECT_EQ(toy.depths, (Range{-3, 2}));
    EXPECT_EQ(toy.plots, (Extent<int>{3, 4}));
    EXPECT_EQ(toy.tint.strength, 1);
}

TEST(HandWrittenRecipe, MayComeFromWindows) {
    EXPECT_EQ(parse("\xef\xbb\xbfgenerator = 'toy'\r\ncount = 9\r\n").parameters.as<Toy>().count, 9);
}

TEST(HandWrittenRecipe, FindsAnInputGivenAsAStringBesideItself) {
    const Toy toy = toy_with("ground = 'hill.png'\ncell = '2km'\ninput_range = [0, 900]", "maps/toy.toml");
    EXPECT_EQ(toy.ground.file.path, "maps/hill.png");
    EXPECT_EQ(toy.ground.options.cell, 2000);
    EXPECT_EQ(toy.ground.options.range, (Range{0, 900}));
    EXPECT_EQ(toy_with("ground = '/maps/hill.png'", "maps/toy.toml").ground.file.path, "/maps/hill.png");
}

TEST(HandWrittenRecipe, ReplacesAList) {
    Generator tall = toy_generator();
    tall.defaults = Parameters(Toy{.towers = {{99}, {99}, {99}}});
    const Recipe recipe = parse_recipe("generator = 'toy'\n[[towers]]\nwindows = 1\n[[towers]]\nheight = 2",
                                       "toy.toml", {.catalogue = {&tall, 1}});
    const std::vector<Tower>& towers = recipe.parameters.as<Toy>().towers;
    ASSERT_EQ(towers.size(), 2U);
    EXPECT_EQ(towers[0].height, Tower{}.height);
    EXPECT_EQ(towers[1].height, 2);
}

TEST(HandWrittenRecipe, ClearsTheAlternativeThatItDoesNotGive) {
    EXPECT_EQ(toy_with("coverage = 0.5").count, std::nullopt);
}

TEST(Revision, ImpliesValuesForLaterParameters) {
    const Toy old = toy_with("revision = 1\n[[towers]]\n[[towers]]\nwindows = 2");
    EXPECT_EQ(old.moss, 0);
    EXPECT_EQ(old.towers.at(0).windows, 0);
    EXPECT_EQ(old.towers.at(1).windows, 2);
    EXPECT_EQ(toy_with("").moss, Toy{}.moss);
}

TEST(Revision, IsNoOlderThanAnyParameter) {
    for (const Generator& generator : generators()) {
        for (const Entry& entry : generator.defaults.entries()) {
            EXPECT_LE(entry.parameter->since, recipe_revision) << entry.path;
        }
    }
}

TEST(FaultyRecipe, GetsItsLineAndTheFix) {
    const std::vector<std::pair<std::string, std::string>> cases = {
        {"\nwall-hieght = 1", "toy.toml, line 3: Unknown key 'wall-hieght'. Did you mean 'wall-height'?"},
        {"presett = 'a'", "Did you mean 'preset'?"},
        {"[[towers]]\nhieght = 1", "line 3: Unknown [towers.0] key 'hieght'. Did you mean 'height'?"},
        {"[ground]\nseed = 1",
         "line 3: Unknown [ground] key 'seed'. Use path, hash, measured, revision, cell, range, sketch,"},
        {"style = 'ornat'", "line 2: Unknown style 'ornat'. Did you mean 'ornate'?"},
        {"plots = 0", "line 2: plots: 0 is out of range"},
        {"moss = nan", "line 2: moss: 'nan' will not do"},
        {"gate = [1, 2]", "It takes three numbers"},
        {"gate = [[1, 2, 3]]", "gate holds no tables or lists"},
        {"[coverage]", "coverage is not a table"},
        {"tint = 3", "Write it as a table, such as { strength = VALUE }"},
        {"[towers]", "Open each element with [[towers]]"},
        {"ground.hash = 1", "ground.hash is not a string"},
        {"wall-height = 1\nwall_height = 2", "line 3: wall-height is also set on line 2"},
        {"count = 1\ncoverage = 0.5", "Give at most 1 of count or coverage"},
        {"preset = 'grand'", "line 2: Unknown preset 'grand': toy has no presets."},
        {"preset = 1", "line 2: preset takes a name in quotes"},
        {"newer = 1\nrevision = 99", "line 3: This recipe is revision 99"},
        {"revision = '1'", "revision takes a whole number"},
        {"wall-height = 4km", "line 2: Not valid TOML"},
        {"wall-height = 4km", R"(in straight quotes: size = "4km")"},
        {"count = 1\rmoss = 2\r", "LF or CRLF line ends"},
        {"count\u00a0= 1", "no-break space"},
        {"```", "belong to Markdown"},
        {"count = 1\ncount = 2", "Give each key once"},
        {R"(ground = "C:\maps\hill.tif")", "Write paths with /"},
        {"seed = 'caf\xe9'", "Save the file as UTF-8"},
        {std::string("s\0e\0", 4), "not UTF-8 text"},
        {std::string(100000, '.'), "line 2: More than 256 dots"},
    };
    for (const auto& fault : cases) {
        EXPECT_THAT([&] { toy_with(fault.first); }, fails_with(ErrorKind::bad_input, fault.second));
    }
}

TEST(FaultyRecipe, NeedsAGenerator) {
    EXPECT_THAT([] { parse(""); }, fails_with(ErrorKind::bad_input, R"(such as generator = "toy")"));
    EXPECT_THAT([] { parse("generater = 'toy'"); }, fails_with(ErrorKind::bad_input, "mean 'generator'?"));
    EXPECT_THAT([] { parse("generator = 'tyo'"); }, fails_with(ErrorKind::bad_input, "mean 'toy'?"));
}

TEST(FaultyRecipe, MustBeAFileOfModestSize) {
    const TemporaryDirectory folder;
    EXPECT_THAT([&] { load_recipe(folder / "a.toml"); }, fails_with(ErrorKind::bad_input, "No such file"));
    EXPECT_THAT([&] { load_recipe(folder.path()); }, fails_with(ErrorKind::bad_input, "Is a directory"));
    write_file(folder / "a.toml", "");
    fs::resize_file(folder / "a.toml", 17 << 20);
    EXPECT_THAT([&] { load_recipe(folder / "a.toml"); }, fails_with(ErrorKind::bad_input, "too large"));
}

TEST(Presets, AreTheFilesInThePresetsFolder) {
    for (const Generator& generator : generators()) {
        const fs::path folder = source_directory() / "presets" / generator.name;
        const std::vector<Preset> presets = presets_of(generator);
        EXPECT_EQ(std::ssize(presets), std::distance(fs::directory_iterator(folder), {}));
        for (const Preset& preset : presets) {
            EXPECT_EQ(preset.text, read_file(folder / (std::string(preset.name) + ".toml")));
            EXPECT_TRUE(preset.text.starts_with("# " + std::string(preset.summary()) + "\n")) << preset.name;
        }
    }
}

TEST(Presets, EachChangesSomethingAndIsExpandedOnSaving) {
    for (const Generator& generator : generators()) {
        for (const Preset& preset : presets_of(generator)) {
            const Parameters parameters = preset_parameters(generator, preset.name);
            EXPECT_NE(values_of(parameters), values_of(generator.defaults)) << preset.name;
            const std::string text = recipe_text({&generator, parameters});
            EXPECT_THAT(text, testing::Not(HasSubstr("\npreset =")));
            EXPECT_EQ(values_of(parse_recipe(text).parameters), values_of(parameters)) << preset.name;
        }
    }
}

TEST(Presets, LieBetweenTheDefaultsAndTheRecipe) {
    const Generator& terrain = find_generator("terrain");
    const std::vector<Preset> presets = presets_of(terrain);
    const std::string text =
        "generator = 'terrain'\nrelief = 0.123\npreset = '" + std::string(presets[0].name) + "'";
    const auto expected = [&](const Preset& preset) {
        Parameters parameters = preset_parameters(terrain, preset.name);
        parameters.set("relief", 0.123);
        return values_of(parameters);
    };
    EXPECT_EQ(values_of(parse_recipe(text).parameters), expected(presets[0]));
    EXPECT_EQ(values_of(parse_recipe(text, "a.toml", {.preset = presets.back().name}).parameters),
              expected(presets.back()));
}

}  // namespace
}  // namespace tafoni::test
