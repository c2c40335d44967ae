tafoni_module(fill
    SOURCES
        # Planning
        choices.cpp container.cpp crowding.cpp fitted_model.cpp form.cpp layout.cpp prototype.cpp shorthands.cpp
        size_law.cpp solid.cpp track.cpp
        # Placing
        body.cpp fill.cpp segments.cpp
        darts/accept.cpp darts/accept_balls.cpp darts/batch.cpp darts/bins.cpp darts/board.cpp darts/descend.cpp
        darts/judge.cpp darts/place.cpp darts/pool.cpp darts/probes.cpp darts/schedule.cpp
        # Showing
        drawing.cpp scene.cpp shot.cpp symbols.cpp view.cpp
        paint/bubble.cpp paint/crater.cpp paint/dome.cpp paint/grain.cpp paint/leaf.cpp paint/line_scanner.cpp
        paint/maps.cpp paint/painter.cpp paint/plane_scanner.cpp paint/pore.cpp paint/portrait.cpp paint/stone.cpp
    PUBLIC tafoni_asset
    PRIVATE tafoni_geometry hwy::hwy)
