import gc
import signal
import subprocess
import sys

import numpy as np
import pytest

import tafoni

SMALL = {
    "terrain": {"method": "fractal", "samples": 17, "spacing": 2, "scatter": "boulders", "min_stone": 2},
    "planet": {"method": "fractal", "pixels": 32, "subdivisions": 2},
    "rock": {"pixels": 64, "triangles": 100},
    "pile": {"size": "1x0.5x1", "pixels": 64},
    "fill": {"count": 30, "pixels": 64},
    "plant": {"triangles": 300, "pixels": 64},
    "belt": {"size": 2000, "shapes": 2, "triangles": 60, "pixels": 64},
}


def volume_of(mesh):
    return np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6


@pytest.mark.filterwarnings("ignore:Only --method eroded drains")
@pytest.mark.parametrize("generator", tafoni.generators())
def test_every_layer_is_an_attribute_of_the_type_declared(generator):
    result = getattr(tafoni, generator)(**SMALL[generator])
    refused_by_default = {"planet": {"flow", "rivers", "weights", "scatter", "prototypes", "perspective", "eye",
                                     "slope", "curvature", "occlusion", "sediment", "wetness", "shore", "streams",
                                     "canopy", "materials", "textures", "lake-mesh", "river-mesh", "splines",
                                     "landmarks"},
                          "fill": {"prototypes"}, "pile": {"shell"}}
    for name in tafoni.layers(generator).keys() - {"drawing"}:
        declared, = getattr(type(result), name.replace("-", "_")).__orig_class__.__args__
        try:
            layer = getattr(result, name.replace("-", "_"))
        except tafoni.BadValue:
            assert name in refused_by_default[generator]
            continue
        assert isinstance(layer, getattr(declared, "__origin__", declared)), name
        if isinstance(layer, np.ndarray):
            assert layer.dtype == declared.__args__[1].__args__[0], name
        for part in [part for part in result.parts(name) if not part.endswith("tile_sizes")][-1:]:
            assert isinstance(result.layer(name, part), type(result.layer(name)))


def test_arrays_are_read_only_views_that_outlive_their_result():
    result = tafoni.terrain(seed=3, samples=257, method="fractal")
    height, copy = result.height, result.height.copy()
    assert not height.flags.owndata and not height.flags.writeable
    assert np.shares_memory(height, result.layer("height").samples)
    del result
    gc.collect()
    assert tafoni.terrain(seed=4, samples=257, method="fractal").height.shape == (257, 257)
    assert np.array_equal(height, copy)


def test_a_notebook_gets_the_preview():
    result = tafoni.fill(**SMALL["fill"])
    saved, = result.save(preview="look.png")
    assert result._repr_png_() == saved.path.read_bytes()
    assert result._repr_png_().startswith(b"\x89PNG")


def test_a_target_comes_with_its_guide():
    assert "Unity" in tafoni.terrain(method="fractal", samples=33, target="unity").save("a.raw").guide


@pytest.mark.filterwarnings("ignore:The window seems to be all sea")
def test_the_ground_agrees_with_the_window():
    result = tafoni.terrain(method="fractal", origin=(512, -1024), spacing=2, samples=257)
    ground = result.ground
    tile = ground.tile(round(np.log2(ground.spacing / 2)), 1, -2)
    assert tile.origin == (512, -1024) and np.array_equal(tile.samples, result.height)
    heights, normals = ground.sample([[512, 0, -1024], [518, 0, -1020]], spacing=2)
    assert list(heights) == [result.height[0, 0], result.height[2, 3]]
    assert np.allclose(np.linalg.norm(normals, axis=-1), 1)


def test_an_asteroid_can_be_found_and_broken():
    belt = tafoni.belt(**SMALL["belt"])
    found = belt.asteroids((0, 0, 0), (2000, 2000, 2000))
    assert set(found.ids) == set(belt.placements.ids) and found.spins.shape == (len(found), 3)
    whole = belt.asteroid(found.ids[0]).nodes[0].mesh
    fragments = tafoni.break_mesh(whole, 6, impact=(1, 0, 0))
    assert len(fragments) == 6
    assert sum(map(volume_of, fragments)) == pytest.approx(volume_of(whole), 1e-4)


def test_a_shortfall_is_a_warning():
    with pytest.warns(tafoni.Remark) as heard:
        assert 0 < len(tafoni.fill(exponent=1.6, first_index=1, count=5000, patience=100).placements) < 5000
    assert heard[0].filename == __file__


def test_progress_can_stop_the_work_and_it_can_be_asked_for_again():
    calls = []

    def fail_once(stage, done):
        calls.append(done)
        if len(calls) == 1:
            raise LookupError(stage)

    result = tafoni.fill(count=50_000, progress=fail_once)
    with pytest.raises(LookupError):
        result.placements
    assert len(result.placements) == 50_000
    assert len(calls) > 1 and all(0 <= done <= 1 for done in calls)


def test_ctrl_c_interrupts_and_leaves_no_file(tmp_path):
    script = """if True:
        import signal, tafoni
        signal.signal(signal.SIGINT, signal.default_int_handler)
        try:
            tafoni.terrain(samples=32769, progress=lambda *_: print(flush=True)).save("a.r32")
        except KeyboardInterrupt:
            raise SystemExit(42)
    """
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        process.communicate()
    assert process.returncode == 42
    assert not list(tmp_path.iterdir())


def test_a_map_reports_its_progress_and_is_the_same_for_it():
    shares = []
    watched = tafoni.terrain(method="fractal", samples=1025, threads=1, progress=lambda _, done: shares.append(done))
    assert np.array_equal(watched.height, tafoni.terrain(method="fractal", samples=1025).height)
    assert any(0 < done < 1 for done in shares)
