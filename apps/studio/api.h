// What the studio's workers call, besides the C API, whose rules it follows. It is promised to nobody else.
//
// A page from a plain file host has no threads that share memory. So *makers* generate, each with its own
// copy of the subject, and one *stage* only draws. What passes between them are *parcels* of bytes, which are
// the column of a `tafoni_data`. Each function acts on the one maker or stage of its worker.
#pragma once

#include <tafoni.h>

extern "C" {

/// Makes the recipe's subject, but for land's scenery and textures. Gives the facts of `MakerFacts`, in
/// web/studio/src/worker/maker.ts.
TAFONI_API tafoni_status tafoni_maker_prepare(const tafoni_recipe* recipe, int version,
                                              const tafoni_context* context, tafoni_data** facts);
/// Builds the land's scatter, which the first tile with stones would otherwise wait for.
TAFONI_API tafoni_status tafoni_maker_add_scenery(const tafoni_context* context);
/// Gives a parcel of the subject. The flags are for land: whether its tiles are to carry plants and stones,
/// and what it brings that the stage would otherwise reuse.
TAFONI_API tafoni_status tafoni_maker_pack(bool has_stones, bool with_textures, bool with_models,
                                           const tafoni_context* context, tafoni_data** parcel);
/// Takes the parcel of an order, and gives that of its tile.
TAFONI_API tafoni_status tafoni_maker_make_tile(const char* order, size_t size, const tafoni_context* context,
                                                tafoni_data** parcel);

/// `handover` is a `viewer::Handover`. A WebGL 2 context must be current.
TAFONI_API tafoni_status tafoni_stage_show(const char* parcel, size_t size, int handover,
                                           const tafoni_context* context);
/// `quality` is a `cli::Quality`, and the sun's angles are those of `viewer::DisplaySettings`.
TAFONI_API tafoni_status tafoni_stage_set_display(int width, int height, int quality, double pixel_error,
                                                  double sun_azimuth, double sun_elevation);
/// `travel` is a `viewer::Travel`.
TAFONI_API tafoni_status tafoni_stage_set_travel(int travel);
/// Moves the camera to its start, or to where all of the window shows.
TAFONI_API tafoni_status tafoni_stage_restart(bool shows_window);
/// Moves the camera by the eight numbers of `viewer::CameraControls`, and draws or only refines. Gives the
/// facts of `StageFacts`, in web/studio/src/worker/stage.ts.
TAFONI_API tafoni_status tafoni_stage_step(const double* controls, double seconds, bool may_fly_itself,
                                           bool draws, tafoni_data** facts);
/// Gives the parcel of the most needed tile's order, and its fact "id". If none waits, it gives no column.
TAFONI_API tafoni_status tafoni_stage_take_order(tafoni_data** parcel);
/// An empty parcel gives the order up.
TAFONI_API tafoni_status tafoni_stage_deliver(int id, const char* parcel, size_t size);
/// Replaces `count` places, of two numbers, with their pixels. Those that have none become NaN.
TAFONI_API tafoni_status tafoni_stage_project(double* places, size_t count);
/// Gives the facts "place" and "size", for a landmark of that kind at a pixel. It gives none in the sky.
TAFONI_API tafoni_status tafoni_stage_pick(double x, double y, int kind, tafoni_data** facts);
/// Gives a grid: a picture of a subject that is not land.
TAFONI_API tafoni_status tafoni_stage_picture(const char* parcel, size_t size, int side,
                                              const tafoni_context* context, tafoni_data** picture);
}
