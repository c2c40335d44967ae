"""Formats, tiles, voids and encoded colours."""

import numpy as np
import pytest
from osgeo import gdal

from maps import (HILL, UTM_GRID, as_points_with_nan, heights_of, inspect, raster, refusal, remarks, samples, tafoni,
                  text)

VOID = np.zeros(HILL.shape, bool)
VOID[20:28, 30:40] = True


def tile(name, columns, rows=slice(0, 40), **options):
    grid = (500000 + 30 * columns.start, 30, 0, 5200000 - 30 * rows.start, 0, -30)
    return raster(name, HILL[rows, columns], **{"grid": grid, **options})


def assert_is_filled(*words, voids=VOID.sum()):
    assert inspect(*words)["voids-filled"] == voids
    assert heights_of(*words) == pytest.approx(HILL, abs=6)


@pytest.mark.parametrize("name", ["a.img", "a.nc", "a.xyz", "a.asc"])
def test_each_format_gives_the_hill(name):
    assert np.array_equal(heights_of(raster(name)), HILL)
    assert gdal.Open("nodes.tif").GetGeoTransform() == pytest.approx(UTM_GRID)


@pytest.mark.parametrize("name, driver, side", [("a.dt0", "DTED", 121), ("N46E008.hgt", "SRTMHGT", 1201)])
def test_a_tile_of_one_degree_has_its_cells(name, driver, side):
    step = 1 / (side - 1)
    ramp = np.tile(np.arange(side, dtype=np.int16), (side, 1))
    answer = inspect(raster(name, ramp, (8 - step / 2, step, 0, 47 + step / 2, 0, -step), "EPSG:4326", driver))
    assert answer["size"] == pytest.approx([76763, 111161], rel=0.005)
    assert answer["heights"] == pytest.approx([0, side - 1], abs=0.01)


def test_a_netcdf_file_has_its_heights_found_among_its_variables():
    def names(*variables):
        return lambda dataset: [dataset.GetRasterBand(i + 1).SetMetadataItem("NETCDF_VARNAME", name)
                                for i, name in enumerate(variables)]
    raster("a.nc", np.stack([HILL * 0, HILL]), edit=names("elevation_error", "elevation"))
    assert np.array_equal(heights_of("a.nc"), HILL)
    assert "rain1 or wind2" in refusal("inspect", raster("b.nc", np.stack([HILL, HILL]), edit=names("rain", "wind")))


@pytest.mark.parametrize("extension", [".tif", ".asc", ".img"])
def test_tiles_are_one_input_in_any_order(extension):
    tiles = [tile(f"c{extension}", slice(24, 48), slice(19, 40)), tile(f"a{extension}", slice(0, 24)),
             tile(f"b{extension}", slice(24, 48), slice(0, 20))]
    assert np.array_equal(heights_of(*tiles), HILL)
    assert gdal.Open("nodes.tif").GetGeoTransform() == pytest.approx(UTM_GRID)
    gdal.BuildVRT("all.vrt", tiles)
    assert np.array_equal(heights_of("all.vrt"), HILL)


def test_a_missing_tile_is_a_void():
    tiles = [tile("a.tif", slice(0, 40)), tile("b.tif", slice(40, 48), slice(0, 30))]
    gdal.BuildVRT("all.vrt", tiles)
    assert_is_filled(*tiles, voids=80)
    assert_is_filled("all.vrt", voids=80)


@pytest.mark.parametrize("options, words", [
    ({"crs": "EPSG:32633"}, "another coordinate system"),
    ({"grid": (500730, 30, 0, 5200000, 0, -30)}, "do not line up"),
    ({"grid": (500720, 31, 0, 5200000, 0, -31)}, "do not line up"),
    ({"grid": (800000, 30, 0, 5200000, 0, -30)}, "far apart"),
    ({"grid": None, "crs": None}, "where it lies"),
    ({"edit": lambda dataset: dataset.GetRasterBand(1).SetUnitType("ft")}, "another unit"),
])
def test_tiles_that_do_not_join_say_why(options, words):
    assert words in refusal("terrain", tile("a.tif", slice(0, 24)), tile("b.tif", slice(24, 48), **options))


@pytest.mark.parametrize("is_internal", ["YES", "NO"])
def test_a_mask_marks_voids(is_internal):
    dataset = gdal.Open(raster("a.tif", np.where(VOID, 799, HILL)), gdal.GA_Update)
    gdal.SetConfigOption("GDAL_TIFF_INTERNAL_MASK", is_internal)
    dataset.CreateMaskBand(gdal.GMF_PER_DATASET)
    dataset.GetRasterBand(1).GetMaskBand().WriteArray(~VOID * 255)
    del dataset
    assert_is_filled("a.tif")


def test_a_sidecar_may_declare_no_data():
    text("a.tif.aux.xml", '<PAMDataset><PAMRasterBand band="1">'
                          '<NoDataValue>799</NoDataValue></PAMRasterBand></PAMDataset>')
    assert_is_filled(raster("a.tif", np.where(VOID, 799, HILL)))


@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
@pytest.mark.parametrize("mark", [-32767, -999, 0, 9999, 65535, -1e10])
def test_a_lone_value_is_a_void(name, mark):
    assert_is_filled(raster(name, np.where(VOID, mark, HILL)))


@pytest.mark.parametrize("options", [[], ["BLOCKYSIZE=32"], ["COMPRESS=DEFLATE", "TILED=YES"]])
@pytest.mark.parametrize("mark", [-32767, -999, 9999])
def test_point_samples_and_nan_do_not_pass_for_an_export(mark, options):
    assert_is_filled(raster("a.tif", np.where(VOID, mark, HILL), options=options, edit=as_points_with_nan))


def export_with_pit(name, *words):
    tafoni("terrain", "--method", "fractal", "--origin", "0,0", "--spacing", 30, *words, "-o", name,
           *(f"--set=landmarks.0.{key}" for key in ("at=300,300", "size=100", "margin=0", "height=-9000")))
    assert samples(name).min() == -9000
    return name


@pytest.mark.parametrize("size", ["48x40", "32x2048", "600x600"])
def test_a_pit_in_an_export_is_no_void(size):
    assert np.array_equal(heights_of(export_with_pit("a.tif", "--samples", size)), samples("a.tif"))


def test_an_export_on_a_map_is_known_after_it_is_compressed():
    gdal.Translate("b.tif", export_with_pit("a.tif", raster("hill.tif")), creationOptions=["COMPRESS=DEFLATE"])
    assert inspect("b.tif")["voids-filled"] == 0


def test_an_export_vouches_for_no_tile_beside_it():
    tafoni("terrain", tile("a.tif", slice(0, 24)), "--method", "fractal", "--spacing", 30, "-o", "own.tif")
    grid = np.add(gdal.Open("own.tif").GetGeoTransform(), (720, 0, 0, 0, 0, 0))
    raster("b.tif", np.where(VOID, -32767, HILL)[:, 24:], grid=tuple(grid))
    assert inspect("own.tif", "b.tif")["voids-filled"] == VOID.sum()


def test_several_lone_values_are_voids():
    assert_is_filled(raster("a.tif", np.where(VOID, np.resize([-32767, -500, 5000], HILL.shape), HILL)))


@pytest.mark.parametrize("heights", [
    np.array([[0, 5, 0], [10, 3000, 20], [0, 15, 0]]),
    np.where(VOID, 2000, 0),
    np.maximum(HILL - 850, 0) * 20,
    np.where(HILL > 900, HILL, -2000),
], ids=["a typed peak", "a plateau", "a steep island", "a flat sea floor"])
def test_bold_ground_is_no_void(heights):
    assert inspect(raster("a.tif", heights.astype(np.float32)))["voids-filled"] == 0


@pytest.mark.parametrize("name", ["a.tif", "a.asc"])
def test_the_sea_below_cliffs_is_no_void(name):
    assert inspect(raster(name, np.where(VOID, 0, HILL - 550)))["voids-filled"] == 0
    raster(name, np.where(VOID, 0, HILL), edit=lambda dataset: dataset.GetRasterBand(1).SetNoDataValue(-9999))
    assert inspect(name)["voids-filled"] == 0


def encoded(encoding):
    code = np.round((HILL + 10000) * 10 if encoding == "terrain-rgb" else (HILL + 32768) * 256).astype(int)
    return np.stack([code >> 16, code >> 8 & 255, code & 255]).astype(np.uint8)


@pytest.mark.parametrize("name", ["a.png", "a.tif"])
@pytest.mark.parametrize("encoding", ["terrain-rgb", "terrarium"])
@pytest.mark.parametrize("void", [None, 0, 255])
def test_encoded_colours_ask_for_their_encoding(name, encoding, void):
    raster(name, encoded(encoding) if void is None else np.where(VOID, np.uint8(void), encoded(encoding)))
    assert f"--encoding {encoding}" in refusal("inspect", name)
    assert_is_filled(name, "--encoding", encoding, voids=0 if void is None else VOID.sum())


def test_a_painting_with_black_lines_is_not_taken_for_an_encoding():
    brown = np.stack([HILL / 7 - 5, HILL / 9, HILL / 20]).astype(np.uint8)
    assert "brightness" in remarks(inspect(raster("a.png", np.where(VOID, np.uint8(0), brown), None, None)))


def test_signed_bytes_are_signed():
    raster("a.tif", np.array([[251, 3], [0, 128]], np.uint8), options=["PIXELTYPE=SIGNEDBYTE"])
    assert inspect("a.tif")["heights"] == [-128, 3]


def test_a_warped_vrt_is_read():
    gdal.Warp("a.vrt", raster("a.tif"), dstSRS="EPSG:3857", dstNodata=-9999)
    tafoni("terrain", "a.vrt", "--method", "fractal", "--samples", 65, "-o", "b.tif")
    assert inspect("a.vrt")["size"] == pytest.approx([1410, 1170], rel=0.03) and samples("b.tif").max() > 1050
