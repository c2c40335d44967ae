// ESRI ASCII grids and CSV, as people save and type them.
#include <tafoni/io/elevation.h>

#include "support/errors.h"
#include "support/files.h"

#include <string>
#include <vector>

namespace tafoni {
namespace {

using test::fails_with;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

Elevation read_text_dem(std::string_view name, std::string_view text, const ElevationOptions& options = {}) {
    const test::TemporaryDirectory directory;
    test::write_file(directory / name, text);
    return read_elevation(directory / name, options);
}

std::vector<float> heights_of(const Elevation& elevation) {
    return {elevation.field.heights.begin(), elevation.field.heights.end()};
}

void expect_refusal(std::string_view name, std::string_view text, const std::string& words) {
    EXPECT_THAT([&] { read_text_dem(name, text); }, fails_with(ErrorKind::bad_input, words)) << text;
}

TEST(Csv, EveryWayOfSavingAMatrixReadsAlike) {
    for (const char* text : {
             "5.5,2,9\n7,-1,4\n3,8,6\n",
             "5.5,2,9\r\n7,-1,4\r\n3,8,6",
             "5.5,2,9\r7,-1,4\r3,8,6\r",
             "\uFEFF5.5,2,9\n7,-1,4\n3,8,6\n",
             "5,5;2;9\n7;-1;4\n3;8;6\n",
             "5.5\t2\t9\n7\t-1\t4\n3\t8\t6\n",
             "  5.5   2  9\n 7 -1 4\n3 8 6\n\n\n",
             "\"5.5\",\"2\",\"9\"\n\"7\",\"-1\",\"4\"\n\"3\",\"8\",\"6\"\n",
             "5.5,2,9,\n7,-1,4,\n3,8,6,\n",
             "My island\n\nA,B,C\n5.5,2,9\n7,-1,4\n3,8,6\nDrawn in May\n",
             "a,b,c\n-,-,-\n5.5,2,9\n7,\u22121,4\n3,8,6\n",
             "a,b,c,Remarks\n5.5,2,9,checked\n7,-1,4,\n3,8,6,from the map\n",
             ",0,1,2\n0,5.5,2,9\n1,7,-1,4\n2,3,8,6\n",
             "row,a,b,c\nnorth,5.5,2,9\nmiddle,7,-1,4\nsouth,3,8,6\n",
         }) {
        EXPECT_THAT(heights_of(read_text_dem("a.csv", text)), ElementsAre(5.5, 2, 9, 7, -1, 4, 3, 8, 6))
            << text;
    }
}

TEST(Csv, SpacesMayGroupThousands) {
    EXPECT_THAT(heights_of(read_text_dem("a.csv", "1 205,5;1\u00a0209\n-1\u202f207;980\n")),
                ElementsAre(1205.5, 1209, -1207, 980));
    expect_refusal("a.csv", "5;2;9\n7;12 05;4\n3;8;6\n", "Line 2, field 2");
}

TEST(Csv, SaysWhatItAssumed) {
    EXPECT_THAT(read_text_dem("a.csv", "5,2\n7,1\n").notes, Contains(HasSubstr("--cell")));
    EXPECT_EQ(read_text_dem("a.csv", "5,2\n7,1\n", {.cell = 250}).field.place.spacing, 250);
}

TEST(Csv, NumbersFromZeroToOneSpanAGivenRange) {
    EXPECT_THAT(heights_of(read_text_dem("a.csv", "0.5,0.25\n1,0\n", {.range = Range{0, 400}})),
                ElementsAre(200, 100, 400, 0));
}

TEST(Csv, AnEmptyFieldIsFilledFromItsNeighbours) {
    const Elevation elevation = read_text_dem("a.csv", "4,4,4\n4,,4\n4,4,4\n");
    EXPECT_EQ(elevation.voids_filled, 1);
    EXPECT_NEAR(elevation.field.heights(1, 1), 4, 1e-4);
}

TEST(Csv, RefusalsNameThePlace) {
    expect_refusal("a.csv", "5,2,9\n7,1\n3,8,6\n", "Line 2 has 2 fields");
    expect_refusal("a.csv", "5,2,9\n7,high,4\n3,8,6\n", "Line 2, field 2");
    expect_refusal("a.csv", "a,b,c,d\n#REF!,2,9,1\n7,1,4,5\n3,8,6,2\n", "Line 2, field 1");
    expect_refusal("a.csv", "x,y,z\n0,0,5\n1,0,2\n0,1,7\n", "list of points");
    expect_refusal("a.csv", "only,words\n", "no numbers");
    expect_refusal("a.csv", "", "empty");
    expect_refusal("a.csv", "PK\x03\x04 and so on", "spreadsheet");
}

TEST(AsciiGrid, EveryWayOfSavingReadsAlike) {
    for (const char* text : {
             "ncols 3\nnrows 2\nxllcorner 500000\nyllcorner 0\ncellsize 2.5\n5.5 2 9\n7 -1 4\n",
             "NROWS 2\r\nNCOLS 3\r\nXLLCENTER 500000\r\nYLLCENTER 0\r\nCELLSIZE 2.5\r\n5.5 2\r\n9 7\r\n-1 4",
             "\xEF\xBB\xBFncols\t3\nnrows\t2\ndx 2,5\ndy 2,5\nNODATA_value -9999\n\n5,5 2 9 7 -1 4e0\n",
         }) {
        const Elevation elevation = read_text_dem("a.asc", text);
        EXPECT_THAT(heights_of(elevation), ElementsAre(5.5, 2, 9, 7, -1, 4)) << text;
        EXPECT_EQ(elevation.field.place.spacing, 2.5);
    }
}

// Filling voids is slow, so the cell check must come first. This grid is all voids, so the other order would
// give a different error.
TEST(AsciiGrid, CellsTooOblongToMakeSquareAreRefusedAtOnce) {
    expect_refusal("a.asc", "ncols 2\nnrows 2\ndx 1e9\ndy 1\nNODATA_value 0\n0 0 0 0\n", "made square");
}

TEST(AsciiGrid, RefusalsNameThePlace) {
    expect_refusal("a.asc", "ncols 2\nnrows 2\ncellsize 1\n1 2 3\n", "ends after 3");
    expect_refusal("a.asc", "ncols 2\nnrows 2\ncellsize 1\n1 2 3 4 5\n", "Correct ncols and nrows");
    expect_refusal("a.asc", "ncols 2\nnrow 2\n1 2 3 4\n", "nrows");
    expect_refusal("a.asc", "ncols 2\nnrows 2\ncellsize 0\n1 2 3 4\n", "--cell");
    expect_refusal("a.asc", "ncols 2\nnrows 2\nnodata_value 7\n7 7 7 7\n", "Every sample");
    expect_refusal("a.asc", "ncols 2000000000\nnrows 2000000000\n1 2\n", "a.asc");
}

TEST(AsciiGrid, AVoidInASlopeIsFilledWithTheSlope) {
    constexpr int side = 40;
    const auto slope = [](int x, int z) { return 3 * x + 2 * z; };
    std::string text = "ncols 40\nnrows 40\ncellsize 10\nnodata_value -9999\n";
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) {
            const bool in_void = (x - 20) * (x - 20) + (z - 18) * (z - 18) < 120;
            text += std::to_string(in_void ? -9999 : slope(x, z)) + " ";
        }
    }
    const Grid<float> heights = read_text_dem("a.asc", text).field.heights;
    for (int z = 0; z < side; ++z) {
        for (int x = 0; x < side; ++x) ASSERT_NEAR(heights(x, z), slope(x, z), 0.5) << x << ", " << z;
    }
}

}  // namespace
}  // namespace tafoni
