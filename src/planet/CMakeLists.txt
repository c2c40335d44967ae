tafoni_module(planet
    SOURCES
        amplitudes.cpp base.cpp climate_globes.cpp craters.cpp directions.cpp fractal.cpp given_world.cpp globe.cpp
        globe_scene.cpp globe_view.cpp ground.cpp hypsometry.cpp locator.cpp look.cpp maps.cpp patches.cpp planet.cpp
        positions.cpp probe.cpp projections.cpp samples.cpp scale.cpp scenic.cpp shape.cpp sheets.cpp tectonics.cpp
        tile_look.cpp wetting.cpp
        climate/field.cpp climate/koppen.cpp climate/model.cpp climate/rain.cpp climate/temperature.cpp
        climate/transport.cpp climate/winds.cpp
        eroded/atlas.cpp eroded/basins.cpp eroded/great_rivers.cpp eroded/rules.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry tafoni_relief hwy::hwy)
