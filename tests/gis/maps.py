"""Makes map data as a GIS would, and runs the command line on it."""

from pathlib import Path

import numpy as np
from osgeo import gdal, gdal_array, ogr, osr

from support.programs import refusal, remarks, report, tafoni  # noqa: F401 (for the tests beside this file)

gdal.UseExceptions()
ogr.UseExceptions()

FOOT, SURVEY_FOOT = 0.3048, 1200 / 3937
UTM = "EPSG:32632"
UTM_GRID = (500000, 30, 0, 5200000, 0, -30)
_rows, _columns = np.mgrid[:40, :48]
HILL = (800 + 300 * np.exp(-((_columns - 14)**2 + (_rows - 11)**2) / 180) + 0.5 * _columns).astype(np.float32)


def inspect(*words):
    return report("inspect", *words)


def system(name):
    reference = osr.SpatialReference()
    assert reference.SetFromUserInput(name) == 0
    reference.SetAxisMappingStrategy(osr.OAMS_TRADITIONAL_GIS_ORDER)
    return reference


def moved(points, source, target):
    """Those that have no place in the target are infinite."""
    transform = osr.CoordinateTransformation(system(source), system(target))
    return np.array(transform.TransformPoints([tuple(map(float, point)) for point in points]))[:, :2]


def raster(path, values=HILL, grid=UTM_GRID, crs=UTM, driver=None, options=(), edit=None):
    """`values` may have a leading axis of bands. `edit` is given the dataset before it is saved."""
    bands = values.reshape(-1, *values.shape[-2:])
    kind = gdal_array.NumericTypeCodeToGDALTypeCode(bands.dtype)
    dataset = gdal.GetDriverByName("MEM").Create("", bands.shape[2], bands.shape[1], len(bands), kind)
    for index, band in enumerate(bands):
        dataset.GetRasterBand(index + 1).WriteArray(band)
    if grid:
        dataset.SetGeoTransform(grid)
    if crs:
        dataset.SetSpatialRef(system(crs))
    if edit:
        edit(dataset)
    names = {".tif": "GTiff", ".asc": "AAIGrid", ".img": "HFA", ".nc": "netCDF", ".png": "PNG", ".xyz": "XYZ"}
    gdal.GetDriverByName(driver or names[Path(path).suffix]).CreateCopy(str(path), dataset, options=list(options))
    return path


def as_points_with_nan(dataset):
    dataset.SetMetadataItem("AREA_OR_POINT", "Point")
    dataset.GetRasterBand(1).SetNoDataValue(np.nan)


def vectors(path, *shapes, crs=UTM):
    """One feature for each WKT."""
    names = {".geojson": "GeoJSON", ".shp": "ESRI Shapefile", ".gpkg": "GPKG", ".kml": "KML"}
    dataset = ogr.GetDriverByName(names[Path(path).suffix]).CreateDataSource(path)
    layer = dataset.CreateLayer("shapes", system(crs) if crs else None)
    for shape in shapes:
        feature = ogr.Feature(layer.GetLayerDefn())
        feature.SetGeometry(ogr.CreateGeometryFromWkt(shape))
        layer.CreateFeature(feature)
    return path


def listed(points):
    return "({})".format(",".join(f"{x!r} {y!r}" for x, y in np.asarray(points, float).tolist()))


def text(path, content):
    Path(path).write_text(content)
    return path


def samples(path):
    return gdal.Open(str(path)).ReadAsArray()


def heights_of(*words):
    """The input's own nodes, as terrain has them."""
    tafoni("terrain", *words, "--method", "fractal", "--spacing", inspect(*words)["spacing"], "-o", "nodes.tif")
    return samples("nodes.tif")


def pile_places(*words):
    """X, Y and Z of each rock."""
    tafoni("pile", "--rock-size", 0.4, *words, "-o", "placements=rocks.csv")
    return np.loadtxt("rocks.csv", delimiter=",", skiprows=1, usecols=(2, 3, 4))
