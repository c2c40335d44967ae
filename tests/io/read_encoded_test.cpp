// Reading heights whose encoding the file does not state: raw samples, EXR, and the colours of a PNG.
#include <tafoni/io/elevation.h>
#include <tafoni/io/figures.h>
#include <tafoni/io/world_map.h>
#include <tafoni/io/write.h>

#include "support/errors.h"
#include "support/files.h"

#include <ImfRgbaFile.h>
#include <stb_image.h>

#include <cmath>

namespace tafoni {
namespace {

using test::fails_with;
using testing::Contains;
using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;
using testing::Pointwise;

class EncodedHeights : public testing::Test {
protected:
    template <class T>
    std::filesystem::path raw_file(const std::string& name, const std::vector<T>& samples) {
        test::write_file(folder / name,
                         {reinterpret_cast<const char*>(samples.data()), samples.size() * sizeof(T)});
        return folder / name;
    }

    std::filesystem::path png_file(const std::vector<Pixel>& pixels) {
        RasterSource<Pixel> source =
            raster_of(Image(GridView<const Pixel>{pixels.data(), static_cast<int>(pixels.size() / 2), 2}));
        source.has_alpha = true;
        write_image(folder / "a.png", source);
        return folder / "a.png";
    }

    static std::vector<float> heights_in(const std::filesystem::path& path,
                                         const ElevationOptions& options = {}) {
        const Grid<float> heights = read_elevation(path, options).field.heights;
        return {heights.begin(), heights.end()};
    }

    test::TemporaryDirectory folder;
};

TEST_F(EncodedHeights, RawWordsSpanTheRangeFromEitherEnd) {
    const auto path = raw_file<std::uint16_t>("a.R16", {0, 13107, 26214, 65535});
    EXPECT_THAT(heights_in(path, {.range = Range{-100, 400}}), ElementsAre(-100, 0, 100, 400));
    EXPECT_THAT(heights_in(path, {.range = Range{-100, 400}, .coding = {.south_first = true}}),
                ElementsAre(100, 400, -100, 0));
    EXPECT_THAT(read_elevation(raw_file<std::uint16_t>("a.raw", {1, 2, 3, 4})).notes,
                Contains(HasSubstr("--south-first")));
}

TEST_F(EncodedHeights, RawWordsInMacOrderAreNoticed) {
    std::vector<std::uint16_t> little;
    std::vector<std::uint16_t> big;
    for (int i = 0; i < 400; ++i) {
        little.push_back(static_cast<std::uint16_t>(30000 + 9000 * std::sin(i / 30.0)));
        big.push_back(static_cast<std::uint16_t>(little.back() << 8 | little.back() >> 8));
    }
    EXPECT_EQ(heights_in(raw_file("big.r16", big)), heights_in(raw_file("little.r16", little)));
    EXPECT_THAT(read_elevation(folder / "big.r16").notes, Contains(HasSubstr("Mac order")));
    EXPECT_THAT(read_elevation(folder / "little.r16").notes, testing::Not(Contains(HasSubstr("Mac order"))));
}

TEST_F(EncodedHeights, ARawFileOfTheWrongSizeIsExplained) {
    const auto oblong = raw_file<float>("a.r32", {5.5, 2, 9, 7, -1, 4});
    EXPECT_THAT([&] { heights_in(oblong); },
                fails_with(ErrorKind::bad_input,
                           "2 x 2 take 16, and 3 x 3 take 36. Give its size with --input-samples"));
    EXPECT_THAT(
        [&] {
            heights_in(oblong, {.coding = {.samples = Extent<int>{3, 3}}});
        },
        fails_with(ErrorKind::bad_input, "take 36"));
    EXPECT_THAT(heights_in(oblong, {.coding = {.samples = Extent<int>{3, 2}}}),
                ElementsAre(5.5, 2, 9, 7, -1, 4));
    EXPECT_THAT(
        [&] {
            heights_in(raw_file<float>("a.raw", {1, 2, 3, 4}));
        },
        fails_with(ErrorKind::bad_input, "name it .r32"));
}

TEST_F(EncodedHeights, ARawFileThatIsMisdescribedIsQuestioned) {
    std::vector<float> hills;
    for (int z = 0; z < 32; ++z) {
        for (int x = 0; x < 64; ++x)
            hills.push_back(static_cast<float>(500 + 90 * std::sin(x / 9.0) * std::cos(z / 8.0) + 3.1 * x));
    }
    const auto notes = [&](const std::string& name, std::optional<Extent<int>> samples) {
        return read_elevation(raw_file(name, hills), {.cell = 1, .coding = {.samples = samples}}).notes;
    };
    EXPECT_THAT(notes("a.r32", Extent<int>{64, 32}), testing::IsEmpty());
    EXPECT_THAT(notes("a.r32", Extent<int>{32, 64}), Contains(HasSubstr("rows do not seem to join")));
    EXPECT_THAT(notes("a.r16", {}),
                testing::AllOf(Contains(HasSubstr("square of 64 x 64")), Contains(HasSubstr("like noise"))));
    std::ranges::reverse(std::as_writable_bytes(std::span(hills)));
    EXPECT_THAT(
        [&] {
            notes("a.r32", Extent<int>{64, 32});
        },
        fails_with(ErrorKind::bad_input, "no little-endian floats"));
    EXPECT_THAT(read_elevation(raw_file<float>("a.r32", {0, 0.5, 1, 0.2F})).notes,
                Contains(HasSubstr("from 0 to 1")));
}

TEST_F(EncodedHeights, AnExrGivesItsRedAndWarnsOfHalfFloats) {
    const std::vector<Imf::Rgba> pixels = {{5.5F, 0, 0}, {2, 0, 0}, {-9, 0, 0}, {2000, 0, 0}};
    {
        Imf::RgbaOutputFile file((folder / "half.exr").c_str(), 2, 2);
        file.setFrameBuffer(pixels.data(), 1, 2);
        file.writePixels(2);
    }
    EXPECT_THAT(heights_in(folder / "half.exr"), ElementsAre(5.5, 2, -9, 2000));
    EXPECT_THAT(read_elevation(folder / "half.exr").notes, Contains(HasSubstr("half floats")));
    write_numbers(folder / "float.exr", raster_of(Grid<float>(2, 2, 2523.266F)));
    EXPECT_THAT(heights_in(folder / "float.exr"), testing::Each(2523.266F));
}

TEST_F(EncodedHeights, WebTilesGiveTheirPublishedHeightsAndAreNeverTakenForShades) {
    const auto terrarium =
        png_file({{137, 219, 68, 255}, {128, 0, 0, 255}, {127, 255, 128, 255}, {128, 1, 0, 255}});
    EXPECT_THAT(heights_in(terrarium, {.coding = {ColorEncoding::terrarium}}),
                Pointwise(FloatNear(1e-3), {2523.266F, 0.0F, -0.5F, 1.0F}));
    EXPECT_THAT([&] { heights_in(terrarium); }, fails_with(ErrorKind::bad_input, "--encoding terrarium"));
    EXPECT_THAT([&] { heights_in(terrarium, {.coding = {ColorEncoding::terrain_rgb}}); },
                fails_with(ErrorKind::bad_input, "--encoding terrarium"));
    const auto rgb = png_file({{1, 134, 160, 255}, {1, 134, 161, 255}, {2, 0, 0, 255}, {1, 134, 0, 255}});
    EXPECT_THAT(heights_in(rgb, {.coding = {ColorEncoding::terrain_rgb}}),
                ElementsAre(0, 0.1F, 3107.2F, -16));
    EXPECT_THAT([&] { heights_in(rgb); }, fails_with(ErrorKind::bad_input, "--encoding terrain-rgb"));
    EXPECT_EQ(read_elevation(rgb, {.coding = {ColorEncoding::shades}}).format, "PNG");
}

TEST_F(EncodedHeights, ALegendGivesColoursAndTheirBlendsHeights) {
    const Pixel blue = {0, 0, 200, 255};
    const auto path = png_file({blue,
                                {0, 100, 100, 255},
                                {0, 200, 0, 255},
                                {255, 255, 255, 255},
                                blue,
                                blue,
                                blue,
                                {255, 0, 0, 255}});
    for (const std::string legend :
         {"0000c8=-50,00c800=150,fff=2km", " #FFFFFF : 2000 ; #0000C8 = -50m;\n#00c800=150,"}) {
        const Elevation elevation = read_elevation(path, {.coding = {.legend = legend}});
        const std::span<const float> first_row = elevation.field.heights.row(0);
        EXPECT_THAT(std::vector(first_row.begin(), first_row.end()), ElementsAre(-50, 50, 150, 2000));
        EXPECT_THAT(elevation.notes, Contains(HasSubstr("1 of 8 pixels, such as #ff0000")));
    }
    for (const std::string legend : {"fff=1", "fff=1,000=2,5", "fff=1,fff=2", "white", "fff=1,000=nan"})
        EXPECT_THAT([&] { heights_in(path, {.coding = {.legend = legend}}); },
                    fails_with(ErrorKind::bad_value, "legend"))
            << legend;
    EXPECT_THAT([&] { heights_in(path, {.coding = {.legend = "f00=0,ff0=9"}}); },
                fails_with(ErrorKind::bad_input, "Add their colours"));
    EXPECT_EQ(
        read_world_map(path, {.coding = {.legend = "0000c8=-50,00c800=150,fff=2km"}}).value.heights(3, 0),
        2000);
}

TEST_F(EncodedHeights, NotesOnShadesAsHeightsAreLeftOutForAMask) {
    std::vector<Pixel> pixels(8, {0, 0, 0, 255});
    pixels[1] = pixels[2] = {255, 255, 255, 255};
    const auto path = png_file(pixels);
    EXPECT_THAT(read_elevation(path).notes, Contains(HasSubstr("only 256 shades")));
    EXPECT_THAT(read_world_map(path, {.range = Range{-100, 100}}).notes,
                Contains(HasSubstr("only 256 shades")));
    EXPECT_THAT(read_world_map(path).notes, ElementsAre(HasSubstr("land mask")));
}

TEST_F(EncodedHeights, AColouredMaskIsTurnedOverIfItsFirstRowIsTheSouthern) {
    std::vector<Pixel> pixels(8, {20, 60, 200, 255});
    pixels[1] = {60, 160, 40, 255};
    const auto path = png_file(pixels);
    EXPECT_EQ(read_world_map(path).value.heights(1, 0), 1);
    const Grid<float> flipped = read_world_map(path, {.coding = {.south_first = true}}).value.heights;
    EXPECT_EQ(flipped(1, 0), -1);
    EXPECT_EQ(flipped(1, 1), 1);
}

TEST_F(EncodedHeights, AGridThatIsHalfVoidIsFilledAtFullSize) {
    std::vector<float> samples(std::size_t{3000} * 2000, NAN);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        if (i % 3000 < 750 || i % 3000 >= 2250) samples[i] = static_cast<float>(i % 3000);
    }
    const Elevation elevation =
        read_elevation(raw_file("a.r32", samples), {.coding = {.samples = Extent<int>{3000, 2000}}});
    EXPECT_EQ(elevation.voids_filled, 3000000);
    EXPECT_NEAR(elevation.field.heights(1500, 1000), 1500, 15);
}

void expect_as_stb_reads_it(const std::filesystem::path& path) {
    int width = 0;
    int height = 0;
    const std::unique_ptr<stbi_us, void (*)(void*)> words(
        stbi_load_16(path.c_str(), &width, &height, nullptr, 4), stbi_image_free);
    ASSERT_TRUE(words);
    const Image image = read_image(path).value;
    const Elevation elevation =
        read_elevation(path, {.range = Range{0, 65535}, .coding = {ColorEncoding::shades}});
    ASSERT_EQ(elevation.file_samples, (Extent<int>{width, height}));
    for (int i = 0; i < width * height; ++i) {
        const stbi_us* word = words.get() + std::ptrdiff_t{4} * i;
        const Pixel pixel = image.data()[i];
        const std::array channels = {pixel.red, pixel.green, pixel.blue, pixel.alpha};
        for (int channel = 0; channel < 4; ++channel)
            ASSERT_NEAR(channels[channel], word[channel] / 257.0, 0.5) << i;
        if (word[3] < 32768) continue;
        ASSERT_NEAR(elevation.field.heights(i % width, i / width),
                    0.2126 * word[0] + 0.7152 * word[1] + 0.0722 * word[2], 0.01)
            << i;
    }
}

TEST(PngSuite, IsReadWholeAsAnotherDecoderReadsIt) {
    SKIP_WITHOUT_DATA();
    int files = 0;
    for (const std::filesystem::path& path :
         std::filesystem::directory_iterator(test::data_file("pngsuite"))) {
        SCOPED_TRACE(path.filename());
        expect_as_stb_reads_it(path);
        ++files;
    }
    EXPECT_EQ(files, 161);
}

TEST_F(EncodedHeights, AnExrKeepsItsSpacing) {
    write_numbers(folder / "a.exr", raster_of(Grid<float>(3, 3, 7), {.spacing = 0.3}));
    EXPECT_EQ(read_elevation(folder / "a.exr").field.place.spacing, 0.3);
}

}  // namespace
}  // namespace tafoni
