"""No input reaches the network or runs code, none that is too large is read, and GDAL loads only when needed."""

import json
import os
import select
import socket
import subprocess
from pathlib import Path

import pytest
from osgeo import gdal

from maps import inspect, raster, refusal, tafoni, text


@pytest.fixture
def address():
    """That of a listener of the test's own, which nothing may connect to."""
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield f"http://127.0.0.1:{listener.getsockname()[1]}/a.tif"
        assert not select.select([listener], [], [], 0)[0]


def vrt(source, name="a.vrt", band=""):
    return text(name, f'<VRTDataset rasterXSize="48" rasterYSize="40">'
                      f'<VRTRasterBand dataType="Float32" band="1" {band}>{source}</VRTRasterBand></VRTDataset>')


def simple(name):
    return f'<SimpleSource><SourceFilename relativeToVRT="1">{name}</SourceFilename></SimpleSource>'


def test_the_listener_hears_gdal_itself():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        vrt(simple(f"/vsicurl/http://127.0.0.1:{listener.getsockname()[1]}/a.tif"))
        with subprocess.Popen(["gdalinfo", "-stats", "a.vrt"], env={**os.environ, "no_proxy": "127.0.0.1"}) as reader:
            was_heard = select.select([listener], [], [], 60)[0]
            reader.kill()
        assert was_heard


@pytest.mark.parametrize("source", [
    simple("{}"), simple("/vsicurl/{}"), simple(" /vsicurl_streaming/{}"), simple("/vsizip//vsicurl/{}"),
    simple('NETCDF:"{}":z'), simple("&#47;vsicurl/{}"), simple("<![CDATA[/vsicurl/{}]]>"),
    '<SimpleSource SourceFilename="/vsicurl/{}"/>',
    "<complexsource><SOURCEFILENAME>/vsicurl/{}</SOURCEFILENAME></complexsource>",
    "<Overview><SourceFilename>/vsicurl/{}</SourceFilename></Overview>",
])
def test_a_vrt_that_names_an_address_is_refused(address, source):
    assert "opens only local files" in refusal("inspect", vrt(source.format(address)))


@pytest.mark.parametrize("inner, outer", [
    ("b.vrt", "a.vrt"), ("b.tif", "b.tif"), ("a.tif.msk", "a.tif"), ("a.tif.ovr", "a.tif"),
    ("a.tif.Msk", "a.tif"), ("A.tif.ovr", "a.tif"),
])
def test_so_is_one_that_is_nested_renamed_or_a_sidecar(address, inner, outer):
    raster("a.tif")
    vrt(simple(inner))
    vrt(simple(f"/vsicurl/{address}"), inner)
    assert "opens only local files" in refusal("terrain", outer)


def test_a_source_must_be_of_an_allowed_format(address):
    text("service.xml", f'<GDAL_WMS><Service name="TMS"><ServerUrl>{address}</ServerUrl></Service></GDAL_WMS>')
    assert "no format that Tafoni reads" in refusal("inspect", vrt(simple("service.xml")))
    assert "It is not GeoTIFF" in refusal("inspect", "service.xml")


def test_metadata_cannot_name_an_address_for_overviews(address):
    text("a.tif.aux.xml", '<PAMDataset><Metadata domain="OVERVIEWS">'
                          f'<MDI key="OVERVIEW_FILE">/vsicurl/{address}</MDI></Metadata></PAMDataset>')
    assert "OVERVIEW_FILE" in refusal("inspect", raster("a.tif"))
    assert "OVERVIEW_FILE" in refusal("inspect", vrt(simple("a.tif")))


def test_nor_can_that_of_an_overview(address):
    gdal.Open(raster("a.tif")).BuildOverviews("NEAREST", [2])
    text("a.tif.ovr.aux.xml", '<PAMDataset><Metadata domain="OVERVIEWS">'
                              f'<MDI key="OVERVIEW_FILE">NETCDF:"{address}":z</MDI></Metadata></PAMDataset>')
    assert "OVERVIEW_FILE" in refusal("inspect", "a.tif")


def test_a_coordinate_system_is_not_fetched(address):
    triangle = {"type": "Polygon", "coordinates": [[[0, 0], [4, 0], [0, 3], [0, 0]]]}
    for crs in {"type": "link", "properties": {"href": address}}, {"type": "name", "properties": {"name": address}}:
        assert "EPSG:32632" in refusal("inspect", text("a.geojson", json.dumps({**triangle, "crs": crs})))
        feature = {"type": "Feature", "geometry": {**triangle, "crs": crs}}
        assert inspect(text("a.geojson", json.dumps(feature)))["area"] == 6


def test_a_vrt_runs_no_code():
    code = "<PixelFunctionType>f</PixelFunctionType><PixelFunctionLanguage>Python</PixelFunctionLanguage>" \
           "<PixelFunctionCode>open('ran', 'w')\ndef f(*a, **k): pass</PixelFunctionCode>"
    vrt(code, band='subClass="VRTDerivedRasterBand"')
    finished = tafoni("inspect", "a.vrt", status=1, env={**os.environ, "GDAL_VRT_ENABLE_PYTHON": "YES"})
    assert "VRTDerivedRasterBand" in finished.stderr and not Path("ran").exists()


def test_a_vrt_with_a_missing_source_or_a_loop_is_refused():
    assert "gone.tif is missing" in refusal("inspect", vrt(simple("gone.tif")))
    assert "a.vrt" in refusal("inspect", vrt(simple("a.vrt")))


@pytest.mark.parametrize("name, size, words", [
    ("a.r16", 2 * 20001**2, "20000 x 20000"), ("a.r32", 4 * 20001**2, "20000 x 20000"),
    ("a.raw", 1 << 40, "20000 x 20000"), ("a.shp", 1 << 40, "256 MB"), ("a.gpkg", 1 << 40, "256 MB"),
    ("a.xyz", 1 << 40, "512 MB"), ("a.vrt", 1 << 40, "16 MB"),
])
def test_an_oversized_file_is_refused_unread(name, size, words):
    os.truncate(text(name, "<VRTDataset>" if name == "a.vrt" else "0 0 0\n" * 999), size)
    # It is sparse. Reading or hashing a terabyte would outlast the test.
    command = ["fill", "--container"] if words == "256 MB" else ["terrain"]
    assert words in tafoni(*command, name, status=1, timeout=120).stderr


def test_a_header_that_claims_too_much_is_refused():
    gdal.GetDriverByName("GTiff").Create("a.tif", 30000, 30000, options=["SPARSE_OK=YES", "TILED=YES"])
    gdal.BuildVRT("a.vrt", [raster("b.tif")], xRes=0.01, yRes=0.01)
    for name in "a.tif", "a.vrt":
        assert "20000 x 20000" in refusal("terrain", name)


@pytest.mark.parametrize("words, is_loaded", [
    (["--version"], False),
    (["planet", "--method", "fractal", "--pixels", 64, "-o", "b.tif"], False),
    (["terrain", "a.csv", "--method", "fractal", "--samples", 9, "-o", "b.tif", "-o", "b.toml"], False),
    (["inspect", "a.tif"], True),
])
def test_gdal_is_loaded_only_for_map_data(words, is_loaded):
    raster("a.tif")
    text("a.csv", "1,5\n7,2")
    assert ("libgdal" in tafoni(*words, env={**os.environ, "LD_DEBUG": "files"}).stderr) == is_loaded
