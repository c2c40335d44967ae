tafoni_module(rock
    SOURCES
        bake.cpp detail.cpp dice.cpp level.cpp maps.cpp model.cpp paint.cpp physics.cpp pose.cpp rock.cpp swatches.cpp
        skeleton/evolve.cpp skeleton/genome.cpp skeleton/implosion.cpp skeleton/measure.cpp skeleton/skeleton.cpp
        skeleton/voxels.cpp
        skin/asteroid.cpp skin/batch.cpp skin/chipping.cpp skin/fields.cpp skin/relief.cpp skin/shrink_wrap.cpp
        skin/skin.cpp
        mining/cap.cpp mining/mining.cpp mining/quarry.cpp mining/roughen.cpp mining/split.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry hwy::hwy)
