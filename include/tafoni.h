/* Tafoni's C API. docs/c.md is its guide. Link libtafoni.
 *
 * - A call that can fail returns a status, and tafoni_last_error says why. Its outputs are then NULL.
 * - Each handle has a _free function, which takes NULL too. Handles may be freed in any order.
 * - Whatever you get by const pointer is a view, which lasts as long as the handle that gave it. Later
 *   releases may add members to the end of a view, so never copy one or step from one to the next.
 * - Functions that take an index give NULL past the last.
 * - A const handle may be used by several threads at once. Any `context` may be NULL.
 * - Metres. Right-handed, with X east, Y up and Z south. Text is UTF-8. */
#ifndef TAFONI_H
#define TAFONI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(TAFONI_BUILDING_C_API)
#define TAFONI_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__) && defined(TAFONI_BUILDING_C_API)
#define TAFONI_API __attribute__((used))
#else
#define TAFONI_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* Errors */

typedef enum tafoni_status {
    TAFONI_OK = 0,
    TAFONI_BAD_INPUT = 1,   /* A file is missing or cannot be understood. */
    TAFONI_BAD_OUTPUT = 2,  /* A file could not be written. */
    TAFONI_BAD_VALUE = 3,   /* A parameter or argument is wrong. */
    TAFONI_OUT_OF_ROOM = 4, /* A generator could not place all that was asked for. */
    TAFONI_CANCELLED = 5,
    TAFONI_OUT_OF_MEMORY = 6,
    TAFONI_FAILED = 7 /* Anything else, such as a thread that could not start. */
} tafoni_status;

/* What was wrong in this thread's latest failed call, and the fix. Valid until the next failure. */
TAFONI_API const char* tafoni_last_error(void);

/* Such as "0.1.0". */
TAFONI_API const char* tafoni_version(void);

/* Contexts: threads, memory, progress and cancellation. No setting of a context changes a result. */

typedef struct tafoni_context tafoni_context;

/* Called on the thread that made the call. `done` runs from 0 to 1 in each stage. */
typedef void (*tafoni_progress_callback)(void* user, const char* stage, double done);
/* Called from any thread, but one API call never runs it on two threads at once. */
typedef void (*tafoni_remark_callback)(void* user, const char* remark);

TAFONI_API tafoni_status tafoni_context_new(tafoni_context** context);
TAFONI_API void tafoni_context_free(tafoni_context* context);
/* Sets "threads" or "memory" to a value such as "4" or "500MB". */
TAFONI_API tafoni_status tafoni_context_set(tafoni_context* context, const char* name, const char* value);
TAFONI_API void tafoni_context_on_progress(tafoni_context* context, tafoni_progress_callback callback,
                                           void* user);
/* Remarks are notes and warnings for the user, such as a parameter that has no effect. */
TAFONI_API void tafoni_context_on_remark(tafoni_context* context, tafoni_remark_callback callback,
                                         void* user);
/* Safe from any thread or callback. The context's work, now and later, ends with TAFONI_CANCELLED. */
TAFONI_API void tafoni_context_cancel(const tafoni_context* context);

/* Data: the output of a call. A call's comment says which of the views below it "gives". */

typedef struct tafoni_data tafoni_data;

typedef enum tafoni_type {
    TAFONI_UINT8 = 0,
    TAFONI_INT64 = 1,
    TAFONI_FLOAT32 = 2,
    TAFONI_FLOAT64 = 3
} tafoni_type;

/* Rows from north to south, with no padding. Pictures are RGBA. */
typedef struct tafoni_grid {
    const char* name;
    tafoni_type type;
    int width;
    int height;
    int channels;
    const void* samples;
    double origin[2]; /* X and Z of the north-west sample. */
    double spacing;   /* Between samples: metres, or degrees if `in_degrees`. */
    bool in_degrees;  /* For a planet's map: X is degrees east, and Z degrees south. */
} tafoni_grid;

/* Callers may fill in this struct too, so no release will add members to it. */
typedef struct tafoni_mesh {
    size_t vertex_count;
    size_t triangle_count;
    const float* positions;    /* 3 a vertex. */
    const float* normals;      /* 3 a vertex, or NULL. */
    const float* uvs;          /* 2 a vertex, from an image's top left, or NULL. */
    const float* tangents;     /* 4 a vertex, as in glTF, or NULL. */
    const uint32_t* triangles; /* 3 a triangle, anticlockwise from outside. */
} tafoni_mesh;

/* As in glTF's metallic-roughness model. Any map may be NULL. */
typedef struct tafoni_material {
    const char* name;
    float color[4]; /* Linear. It multiplies `albedo`, which is sRGB. */
    float roughness;
    float metalness;
    const tafoni_grid* albedo;
    const tafoni_grid* normal; /* In tangent space, with green up. */
    const tafoni_grid* orm;    /* Occlusion, roughness and metal. */
    bool wraps;                /* Whether the maps repeat along u. */
    bool is_tileable;          /* Whether they repeat both ways. */
    bool is_two_sided;
    float alpha_cutoff; /* If above 0, there is a hole wherever the albedo's alpha is below this. */
    float translucency; /* The share of its light that comes through from behind, as in a leaf. */
    /* The materials of a mesh's submeshes after the first, which has this one. */
    size_t submaterial_count;
    const struct tafoni_material* const* submaterials;
} tafoni_material;

/* A mesh that is scaled, turned and then moved. Nodes that share a mesh or a material have equal pointers. */
typedef struct tafoni_node {
    const char* name;
    const tafoni_mesh* mesh;
    const tafoni_material* material; /* May be NULL. */
    double translation[3];           /* From tafoni_data_origin. */
    double rotation[4];              /* X, Y, Z and W. */
    double scale;
    /* The rest describes the mesh further. */
    const float* colors; /* 3 a vertex, linear, or NULL. They multiply the material's colour. */
    const float* wind;   /* 2 a vertex, or NULL: how far it sways and its phase, each from 0 to 1. */
    /* The first triangle of each submesh but the first. */
    size_t submesh_start_count;
    const uint32_t* submesh_starts;
} tafoni_node;

/* An instance list: copies of a few prototypes (shared shapes), in arrays of `count` instances. */
typedef struct tafoni_placements {
    size_t count;
    const double* positions; /* X, Y and Z of each. */
    const double* rotations; /* 4 each: X, Y, Z and W. */
    const double* scales;
    const uint32_t* prototypes; /* Each instance's index into `prototype_names`. */
    const int64_t* ids;         /* Stable ids of scattered stones or asteroids. Otherwise NULL. */
    size_t prototype_count;
    const char* const* prototype_names;
} tafoni_placements;

typedef struct tafoni_column {
    const char* name;
    tafoni_type type;
    size_t count;
    const void* values;
} tafoni_column;

typedef struct tafoni_line {
    size_t count;
    const double* points; /* X, Y and Z of each. */
} tafoni_line;

typedef enum tafoni_value_kind {
    TAFONI_AUTO = 0, /* Left for the generator to choose. */
    TAFONI_FLAG = 1,
    TAFONI_INTEGER = 2,
    TAFONI_REAL = 3,
    TAFONI_TEXT = 4,
    TAFONI_NUMBERS = 5
} tafoni_value_kind;

typedef struct tafoni_value {
    tafoni_value_kind kind;
    const char* text;      /* The value as it would be typed, with every digit. Set for every kind. */
    const double* numbers; /* Set for every kind but text and auto. A flag is 0 or 1. */
    size_t count;          /* The length of `numbers`. */
} tafoni_value;

/* A named value in a result's report, such as a rock's mass. */
typedef struct tafoni_fact {
    const char* name;
    const tafoni_value* value;
    size_t item; /* 0 for the whole result, or the number, from 1, of one rock, fragment or layer. */
} tafoni_fact;

typedef struct tafoni_parameter {
    const char* path; /* Such as "sea-level" or "landmarks.0.height". */
    const char* flag; /* Its name on the command line, or "". */
    const char* help;
    const char* section; /* The heading that it stands under. */
    /* flag, integer, real, seed, text, choice, color, vector, range, extent, ratio, series, input, or group
     * or list, whose parts follow it. */
    const char* kind;
    const char* unit; /* "", "metres" or "degrees". */
    const char* form; /* The syntax of its shorthand, such as "NAME[:WEIGHT]", or "". */
    const tafoni_value* value;
    double low; /* The limits of each number. */
    double high;
    int components;     /* How many numbers it takes, or 0 for any count. */
    bool is_whole;      /* Its numbers are integers. */
    bool is_optional;   /* It may be "auto". */
    bool is_main_input; /* A file named without a flag on the command line sets it. */
    size_t choice_count;
    const char* const* choices;
} tafoni_parameter;

TAFONI_API void tafoni_data_free(tafoni_data* data);
/* The data's main content: "grid", "scene", "placements", "table", "lines", "facts", "parameters" or
 * "text". */
TAFONI_API const char* tafoni_data_kind(const tafoni_data* data);
TAFONI_API const tafoni_grid* tafoni_data_grid(const tafoni_data* data, size_t index);
TAFONI_API const tafoni_node* tafoni_data_node(const tafoni_data* data, size_t index);
/* X, Y and Z of the world position that nodes' translations are relative to. */
TAFONI_API const double* tafoni_data_origin(const tafoni_data* data);
TAFONI_API const tafoni_placements* tafoni_data_placements(const tafoni_data* data);
/* A table's columns. In data with lines or placements, a column has a value for each line or instance. */
TAFONI_API const tafoni_column* tafoni_data_column(const tafoni_data* data, size_t index);
TAFONI_API const tafoni_line* tafoni_data_line(const tafoni_data* data, size_t index);
TAFONI_API const tafoni_fact* tafoni_data_fact(const tafoni_data* data, size_t index);
TAFONI_API const tafoni_parameter* tafoni_data_parameter(const tafoni_data* data, size_t index);
TAFONI_API const char* tafoni_data_text(const tafoni_data* data);

/* The catalogue: generators, their presets and their layers (named outputs). Its views never expire. */

typedef struct tafoni_entry {
    const char* name;
    const char* help;
} tafoni_entry;

TAFONI_API const tafoni_entry* tafoni_generator_at(size_t index);
/* "scatter" has presets too. */
TAFONI_API const tafoni_entry* tafoni_preset_at(const char* generator, size_t index);
TAFONI_API const tafoni_entry* tafoni_layer_at(const char* generator, size_t index);

/* Recipes: a generator and its parameters */

typedef struct tafoni_recipe tafoni_recipe;

/* A value by name: `text` as it would be typed ("4km", "0..1", "auto") or, if that is NULL, `count`
 * `numbers`. No release will add members to it. */
typedef struct tafoni_setting {
    const char* name;
    const char* text;
    const double* numbers;
    size_t count;
} tafoni_setting;

/* `preset` may be NULL. */
TAFONI_API tafoni_status tafoni_recipe_new(const char* generator, const char* preset, tafoni_recipe** recipe);
TAFONI_API tafoni_status tafoni_recipe_load(const char* path, tafoni_recipe** recipe);
/* From TOML, whose inputs are found relative to `folder`. NULL is the current one. */
TAFONI_API tafoni_status tafoni_recipe_parse(const char* text, const char* folder, tafoni_recipe** recipe);
TAFONI_API tafoni_status tafoni_recipe_copy(const tafoni_recipe* recipe, tafoni_recipe** copy);
TAFONI_API void tafoni_recipe_free(tafoni_recipe* recipe);
TAFONI_API const char* tafoni_recipe_generator(const tafoni_recipe* recipe);

/* `name` is a flag of the command line, "target" among them, or a path. A failure changes nothing. */
TAFONI_API tafoni_status tafoni_recipe_set(tafoni_recipe* recipe, const char* name, const char* text);
TAFONI_API tafoni_status tafoni_recipe_set_number(tafoni_recipe* recipe, const char* name, double number);
/* Applies the settings together, as one command line: a list's flag may be repeated, and values that conflict
 * are refused. */
TAFONI_API tafoni_status tafoni_recipe_apply(tafoni_recipe* recipe, const tafoni_setting* settings,
                                             size_t count);
/* Copies heights in place of an elevation file: a terrain's, "cell" metres apart, or a whole planet's. */
TAFONI_API tafoni_status tafoni_recipe_set_heights(tafoni_recipe* recipe, const float* heights, int width,
                                                   int height);

/* Gives parameters: all of the recipe's, with their current values. */
TAFONI_API tafoni_status tafoni_recipe_describe(const tafoni_recipe* recipe, tafoni_data** data);
/* Gives text: TOML for a file in `folder`, which may be NULL. Only tafoni_result_save also stores heights. */
TAFONI_API tafoni_status tafoni_recipe_text(const tafoni_recipe* recipe, const char* folder,
                                            tafoni_data** data);

/* Results, whose layers are computed when they are asked for */

typedef struct tafoni_result tafoni_result;

/* Reads the recipe's inputs, and checks it. */
TAFONI_API tafoni_status tafoni_make(const tafoni_recipe* recipe, const tafoni_context* context,
                                     tafoni_result** result);
TAFONI_API void tafoni_result_free(tafoni_result* result);

/* Gives a grid, a scene, placements, a table or lines. A grid of categories has a fact for each, in order:
 * its name and colour. `part` is NULL for the whole layer. */
TAFONI_API tafoni_status tafoni_result_layer(const tafoni_result* result, const char* layer, const char* part,
                                             const tafoni_context* context, tafoni_data** data);
/* The names of a layer's parts, such as a rock's levels of detail. */
TAFONI_API const char* tafoni_result_part_at(const tafoni_result* result, const char* layer, size_t index);
/* Gives facts. If not all that was asked for had room, "shortfall" says what to change. */
TAFONI_API tafoni_status tafoni_result_facts(const tafoni_result* result, const tafoni_context* context,
                                             tafoni_data** data);
/* Its recipe, with every automatic choice written in. */
TAFONI_API tafoni_status tafoni_result_recipe(const tafoni_result* result, const tafoni_context* context,
                                              tafoni_recipe** recipe);
/* Each output is "[LAYER=]PATH", as after -o. With none, the default set goes to a new folder. Unless `files`
 * is NULL, it gives facts: each file's "layer", "path", "bytes" and, if it has 16 bits, "range". With a
 * target it also gives text: the import guide. */
TAFONI_API tafoni_status tafoni_result_save(const tafoni_result* result, const char* const* outputs,
                                            size_t count, const tafoni_context* context, tafoni_data** files);
/* The same with --force: a folder's files are replaced even if they are not Tafoni's, or were changed since.
 */
TAFONI_API tafoni_status tafoni_result_force_save(const tafoni_result* result, const char* const* outputs,
                                                  size_t count, const tafoni_context* context,
                                                  tafoni_data** files);

/* For a belt: the asteroids in the box from `low` to `high`, which may lie anywhere. Gives placements,
 * largest first, and the columns of the layer "spins". */
TAFONI_API tafoni_status tafoni_result_asteroids(const tafoni_result* result, const double low[3],
                                                 const double high[3], double least_size, double most_size,
                                                 const tafoni_context* context, tafoni_data** data);
/* Gives a scene: a node of radius 1 for each level of detail. */
TAFONI_API tafoni_status tafoni_result_asteroid(const tafoni_result* result, int64_t id,
                                                const tafoni_context* context, tafoni_data** data);

/* Breaks any closed mesh, with the settings "seed", "fragments", "impact", "unevenness" and "fresh-uvs"
 * (a rock's fact of that name: where its maps show broken stone). Gives a scene,
 * largest first, and facts: each fragment's "volume", "centre-of-mass", "first-fresh" (the first triangle of
 * its new faces) and "collider" (X, Y and Z of the corners of a convex hull). */
TAFONI_API tafoni_status tafoni_break_mesh(const tafoni_mesh* mesh, const tafoni_setting* settings,
                                           size_t count, const tafoni_context* context, tafoni_data** data);

/* Writes a pyramid of tiles, with the settings "format", "levels", "shard" and "dry-run". Unless `report` is
 * NULL, it gives facts: "levels", "spacing", "tiles", "missing", "estimated-bytes", "written", "bytes" and
 * "complete". */
TAFONI_API tafoni_status tafoni_bake(const tafoni_recipe* recipe, const char* folder,
                                     const tafoni_setting* settings, size_t count,
                                     const tafoni_context* context, tafoni_data** report);

/* Ground: all of a terrain or a planet, as a quadtree of height tiles. Level 0 is the coarsest. */

typedef struct tafoni_ground tafoni_ground;

typedef struct tafoni_ground_info {
    double radius;  /* A planet's, whose centre is the origin. 0 for flat terrain. */
    int root_tiles; /* On a planet, level 0 has z = 0 and this many values of x. */
    int finest_level;
    double spacing;     /* Between the samples of level 0. Each level halves it. */
    double place[3];    /* The point of interest: the middle of the exported area, or a landing site. */
    size_t model_count; /* The number of models that its scattered stones share. */
} tafoni_ground_info;

TAFONI_API tafoni_status tafoni_result_ground(const tafoni_result* result, tafoni_ground** ground);
TAFONI_API void tafoni_ground_free(tafoni_ground* ground);
TAFONI_API const tafoni_ground_info* tafoni_ground_describe(const tafoni_ground* ground);

/* The ground above or below `count` positions of three numbers, with the detail that samples `spacing` apart
 * can show. Fills `heights` and, unless it is NULL, three `normals` for each. */
TAFONI_API tafoni_status tafoni_ground_sample(const tafoni_ground* ground, const double* positions,
                                              size_t count, double spacing, const tafoni_context* context,
                                              float* heights, float* normals);
/* The same positions, more slowly and more fully. Gives the columns "height", "depth" (of water, or 0),
 * "biome", "canopy", "temperature" (degrees Celsius) and "moisture", and a fact that is named for each biome,
 * in order. */
TAFONI_API tafoni_status tafoni_ground_survey(const tafoni_ground* ground, const double* positions,
                                              size_t count, double spacing, const tafoni_context* context,
                                              tafoni_data** data);
/* Gives the tiling textures of the ground's materials, as two grids for each: its albedo with its height in
 * alpha, and then its normal's red and green, occlusion and roughness. Each has the facts "name", "size"
 * (metres to a repeat), "mean" (linear RGB), "broad" and "cavity". docs/streaming.md says how to blend them.
 */
TAFONI_API tafoni_status tafoni_ground_textures(const tafoni_ground* ground, const tafoni_context* context,
                                                tafoni_data** data);
/* Gives the grid "height" of 257 x 257 samples, and the fact "error": the most that the next level differs.
 * The children of (x, z) are (2x, 2z) to (2x + 1, 2z + 1). */
TAFONI_API tafoni_status tafoni_ground_tile(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                            tafoni_data** data);
/* Gives the tile's textures: the grids "surface" (heights of ground or water), "color", "normal" (in the
 * world's axes) and, on a planet, "vertical" (the up direction). */
TAFONI_API tafoni_status tafoni_ground_look(const tafoni_ground* ground, int level, int64_t x, int64_t z,
                                            tafoni_data** data);
/* Gives placements: the scattered stones within `radius`, largest first. Their prototypes are indices for
 * tafoni_ground_model. */
TAFONI_API tafoni_status tafoni_ground_stones(const tafoni_ground* ground, const double position[3],
                                              double radius, double least_size, double most_size,
                                              const tafoni_context* context, tafoni_data** data);
/* The same, with each resting on the ground that samples `spacing` apart show, as colliders should. */
TAFONI_API tafoni_status tafoni_ground_seated_stones(const tafoni_ground* ground, const double position[3],
                                                     double radius, double least_size, double most_size,
                                                     double spacing, const tafoni_context* context,
                                                     tafoni_data** data);
/* Gives a scene: a node of radius 1 for each level of detail. Its facts are "is-plant", "has-impostor" (as
 * the last level) and "collider": X, Y and Z of the corners of a convex hull, or none if it stops nobody. */
TAFONI_API tafoni_status tafoni_ground_model(const tafoni_ground* ground, size_t index,
                                             const tafoni_context* context, tafoni_data** data);

/* Streaming: levels of detail for one moving camera. docs/streaming.md shows how to draw them. */

typedef struct tafoni_streamer tafoni_streamer;

/* No release will add members to it. */
typedef struct tafoni_camera {
    double eye[3];
    double forward[3];
    double up[3];
    double field_of_view; /* From top to bottom, in degrees. */
    int width;            /* The viewport, in pixels. */
    int height;
} tafoni_camera;

/* The same level, x and z always give the same contents. */
typedef struct tafoni_tile_mesh {
    int level;
    int64_t x;
    int64_t z;
    double origin[3];             /* Positions are relative to this point. */
    const tafoni_grid* positions; /* 129 x 129. */
    const tafoni_grid* targets;   /* Geomorph targets: where each vertex lies on the parent tile. */
    const tafoni_grid* color;     /* 257 x 257. */
    const tafoni_grid* normal;
    /* With the setting "materials", and otherwise NULL. Both are 129 x 129. */
    const tafoni_grid* materials; /* A channel for each material's weight. They sum to 255. */
    /* RGB is 128 + 32 * the current in metres a second, and alpha 32 * sqrt(depth). NULL on dry tiles. */
    const tafoni_grid* water;
} tafoni_tile_mesh;

typedef struct tafoni_tile_key {
    int level;
    int64_t x;
    int64_t z;
} tafoni_tile_key;

/* The unit of drawing: 32 x 32 cells of a tile's mesh. */
typedef struct tafoni_piece {
    const tafoni_tile_mesh* tile;
    const tafoni_tile_mesh* parent; /* The tile whose textures to blend from. May be NULL. */
    int first[2];                   /* The column and row of its first vertex. */
    /* Geomorph weights at the corners (the first row's ends, then the last row's), and bilinear between. A
     * vertex lies at its target for 0, and at its position for 1. */
    float weights[4];
    double low[3]; /* A box around it. */
    double high[3];
    bool in_view;
    bool stands_in; /* It is coarser than was asked for. */
} tafoni_piece;

typedef struct tafoni_frame {
    size_t piece_count;
    /* How many times too coarse the worst piece in view is. At most 1 if no piece has `stands_in`, and
     * infinite while some ground has no tile. */
    double coarseness;
    bool is_settled; /* Another update with the same camera would change nothing. */
    int tiles;       /* Tiles in memory. */
    int pending;     /* Tiles that are waited for. */
    size_t bytes;    /* The memory of the tiles, including those being made. */
} tafoni_frame;

/* Takes the settings "memory", "workers", "horizon", "finest-spacing", "stones" and "materials". */
TAFONI_API tafoni_status tafoni_streamer_new(const tafoni_ground* ground, const tafoni_setting* settings,
                                             size_t count, tafoni_streamer** streamer);
TAFONI_API void tafoni_streamer_free(tafoni_streamer* streamer);
/* Sets a limit in pixels: "error" (screen-space error), "texel" (a texel's size) or "jump" (morphing per
 * frame). */
TAFONI_API tafoni_status tafoni_streamer_set(tafoni_streamer* streamer, const char* name, double number);
/* Call it once a frame. It never waits. The frame, its pieces and its tiles last until the next update. */
TAFONI_API tafoni_status tafoni_streamer_update(tafoni_streamer* streamer, const tafoni_camera* camera,
                                                const tafoni_frame** frame);
/* An update that waits for all that the camera needs, or until the context is cancelled. */
TAFONI_API tafoni_status tafoni_streamer_settle(tafoni_streamer* streamer, const tafoni_camera* camera,
                                                const tafoni_context* context, const tafoni_frame** frame);
TAFONI_API const tafoni_piece* tafoni_streamer_piece(const tafoni_streamer* streamer, size_t index);
/* The tiles to upload before this frame is drawn, and those to free. If you do both after every update, you
 * hold all that it names, and never more than the streamer does. */
TAFONI_API const tafoni_tile_mesh* tafoni_streamer_added(const tafoni_streamer* streamer, size_t index);
TAFONI_API const tafoni_tile_key* tafoni_streamer_dropped(const tafoni_streamer* streamer, size_t index);
/* Gives placements: the frame's stones, where they are to be drawn. */
TAFONI_API tafoni_status tafoni_streamer_stones(const tafoni_streamer* streamer, tafoni_data** data);
/* The metres along a ray to the frame's ground, or infinity. `direction` is of unit length. */
TAFONI_API tafoni_status tafoni_streamer_cast_ray(const tafoni_streamer* streamer, const double origin[3],
                                                  const double direction[3], double* distance);
/* With no workers, call it from threads of your own, even during an update. It makes the most needed tile,
 * if one is waiting. */
TAFONI_API tafoni_status tafoni_streamer_work(tafoni_streamer* streamer, bool* has_worked);

#ifdef __cplusplus
}
#endif

#endif
