// Written by scripts/reference. Change a parameter's descriptor, and run that again.
import type { Grid, Lines, Placements, Scene, Table } from "./data.js";

/** Numbers, or text as it would be typed, such as "4km" or "0..1". */
type Quantity = number | string;
type Quantities = Quantity | readonly number[];

/** A window of an endless landscape */
export interface TerrainParameters {
  preset?: "alps" | "badlands" | "canyons" | "desert" | "dunes" | "fjords" | "hills" | "islands" | "lakeland";
  /** DEM or heightmap to refine */
  elevation?: string;
  /** The input steers only forms larger than this, and smaller ones are carved afresh; 0 keeps its nodes (0 to 1,000,000 m; default 0) */
  guide?: Quantity;
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** How detail is made (default eroded) */
  method?: "eroded" | "fractal" | "classic";
  /** What lies beyond the input: endless land, or open sea (default extend) */
  outside?: "extend" | "sea";
  /** Height of the sea (-20,000 to 20,000 m; default 0) */
  seaLevel?: Quantity;
  /** Scales the heights of generated land (0.05 to 3; default 1) */
  relief?: Quantity;
  /** Shrinks the landforms, with no input: at 0.25, 2 km hold what 8 km would (0.05 to 2; default 1) */
  scale?: Quantity;
  /** Scales generated detail; 0 only interpolates (0 to 3; default 1) */
  roughness?: Quantity;
  /** Scales the depth of the valleys that streams cut (0 to 2; default 1) */
  erosion?: Quantity;
  /** Fraction of the generated land that is rugged (0 to 1; default 0.35) */
  mountains?: Quantity;
  /** Scales the width of valley floors (0 to 4; default 1) */
  valleys?: Quantity;
  /** How common lakes are (0 to 1; default 0.3) */
  lakes?: Quantity;
  /** Water fills the input's hollows wherever a gorge would have to cut its nodes (default false) */
  floodSinks?: boolean;
  /** How far coasts break up into islands, with no input (0 to 1; default 0.25) */
  islands?: Quantity;
  /** How far level beds of rock make cliffs and benches (0 to 1; default 0) */
  strata?: Quantity;
  /** Height of the land above its canyons, with no input (0 to 3,000 m; default 0) */
  plateau?: Quantity;
  /** How far ice has carved troughs, cirques and fjords, with no input (0 to 1; default 0) */
  glaciers?: Quantity;
  /** How far streams cut rugged land into low, sharp ridges, with no input (0 to 1; default 0) */
  badlands?: Quantity;
  /** Scales the sand dunes that bury gentle ground, with no input (0 to 2; default 0) */
  dunes?: Quantity;
  /** Where the wind that shapes dunes blows from, in degrees clockwise from north (0 to 360; default 270) */
  windDirection?: Quantity;
  /** Yearly mean at sea level, in degrees Celsius (-30 to 40; default 13) */
  temperature?: Quantity;
  /** Millimetres a year; it feeds rivers and plants (0 to 6,000; default 1000) */
  rainfall?: Quantity;
  /** Pads, roads, rivers, lakes and hills, where you want them */
  landmarks?: readonly {
    /** What it is (default pad) */
    kind?: "pad" | "road" | "river" | "lake" | "raise" | "volcano";
    /** X,Z of its centre (-1e13 to 1e13 m; default 0,0) */
    at?: Quantities;
    /** X,Z of each point of its line or its outline (-1e13 to 1e13 m) */
    points?: string | readonly (readonly number[])[];
    /** A file of those points */
    path?: string;
    /** Width and length of a pad, a lake or a hill; a patch has its heightmap's (0 to 1,000,000 m; default 100x100) */
    size?: Quantities;
    /** Rotation in degrees, clockwise on the map (-360 to 360; default 0) */
    angle?: Quantity;
    /** Of a pad or a lake's water, or what a hill or a patch adds (-100,000 to 100,000 m; default auto) */
    height?: Quantity | null;
    /** Of a road or a river (0.5 to 500 m; default 6) */
    width?: Quantity;
    /** A road's steepest rise over run (0.001 to 1; default 0.12) */
    grade?: Quantity;
    /** The farthest beyond its edge that it changes the ground (0 to 1,000,000 m; default auto) */
    margin?: Quantity | null;
    /** Heightmap whose heights replace the ground; they are not added to it */
    patch?: string;
    /** A pad is cleared of plants and snow (default true) */
    bare?: boolean;
    /** A pad has cut and filled banks, and streams go round it (default true) */
    natural?: boolean;
  }[];
  /** Scales the depth of soil, which smooths hillsides and hides rock (0 to 3; default 1) */
  soil?: Quantity;
  /** Scales the number and depth of gullies on hillsides (0 to 3; default 1) */
  gullies?: Quantity;
  /** Scales the ledges and cliff bands of bare rock (0 to 2; default 1) */
  crags?: Quantity;
  /** Scales the scree below cliffs, and the fans below gullies (0 to 2; default 1) */
  talus?: Quantity;
  /** Scales the bends of rivers, with their bars and cut banks (0 to 2; default 1) */
  meanders?: Quantity;
  /** Scales the width of beaches and the height of sea cliffs (0 to 3; default 1) */
  beaches?: Quantity;
  /** Height above which snow lies; by default where it is cold enough (-20,000 to 50,000 m; default auto) */
  snowLine?: Quantity | null;
  /** Samples along each side (2 to 65,537; default auto) */
  samples?: Quantities | null;
  /** Distance between samples (0.005 to 100,000 m; default auto) */
  spacing?: Quantity | null;
  /** Distance from the first sample to the last (0.005 to 1e9 m; default auto) */
  size?: Quantities | null;
  /** X,Z of the north-west sample; by default the input's, or a scenic place (-1e13 to 1e13 m; default auto) */
  origin?: Quantities | null;
  /** Heights that 16-bit files span; by default the window's (-1,000,000 to 1,000,000 m; default auto) */
  outputRange?: Quantities | null;
  /** How far the mesh may stray from the samples, for fewer triangles; 0 keeps all (0 to 10,000 m; default 0) */
  maxError?: Quantity;
  /** Width of each ground material's textures: 0 for none, or at least 64 (0 to 8,192; default 1024) */
  texturePixels?: Quantity;
  /** A GLB with vertices up to 4 m apart shows those textures (default true) */
  groundDetail?: boolean;
  /** What the window shows, where no origin is given (default scenic) */
  place?: "scenic" | "summit" | "valley" | "river" | "lake" | "coast" | "plain";
  /** A bake's 3D Tiles use meshopt compression (default true) */
  compressTiles?: boolean;
  /** A layer of stones: a preset such as boulders, scree or riverbed, a rock preset, or a mesh */
  scatter?: string | readonly string[] | readonly {
    /** In placements and meshes (default stones) */
    name?: string;
    /** Of the smallest and the largest (0.005 to 200 m; default 0.2..2) */
    size?: Quantities;
    /** The count above a size falls as this power of it (0.1 to 5; default 2.5) */
    sizeSlope?: Quantity;
    /** Count on a hectare: of all, or of those above the reference size (0 to 1e9; default 1000) */
    density?: Quantity;
    /** With one, lowering the smallest size only adds stones (0.005 to 200 m; default auto) */
    referenceSize?: Quantity | null;
    /** Fraction of its size that each keeps to itself; less for trees (0.02 to 1; default 1) */
    footprint?: Quantity;
    /** Of the ground, in degrees (0 to 90; default 0..35) */
    slope?: Quantities;
    /** Of the ground (-100,000 to 100,000 m; default -100000..100000) */
    height?: Quantities;
    /** Distance from the shore, negative in the water (-100,000 to 100,000 m; default 0..100000) */
    water?: Quantities;
    /** Only in these, as in forest,conifers; or not in these, as in -snow,-ice */
    biomes?: string;
    /** How far they thin out between patches (0 to 1; default 0.5) */
    patchiness?: Quantity;
    /** Distance between patches (4 to 100,000 m; default 80) */
    patchSize?: Quantity;
    /** PNG or JPEG: all where it is white, and none where black */
    mask?: string;
    /** X,Z of its north-west corner; by default the window's (-1e13 to 1e13 m; default auto) */
    maskOrigin?: Quantities | null;
    /** Ground that it covers; by default the window (0.001 to 1e9 m; default auto) */
    maskSize?: Quantities | null;
    /** Of the ground, from hollows through 0.5 to crests (0 to 1; default 0..1) */
    curvature?: Quantities;
    /** Of the ground, from shut in to open to the sky (0 to 1; default 0..1) */
    occlusion?: Quantities;
    /** Of the ground; talus, bars and beaches are above 0.5 (0 to 1; default 0..1) */
    sediment?: Quantities;
    /** Of the ground, from dry crests to bogs (0 to 1; default 0..1) */
    wetness?: Quantities;
    /** Of the ground, from hillsides through gullies to rivers (0 to 1; default 0..1) */
    streams?: Quantities;
    /** Share of the ground that is under trees (0 to 1; default 0..1) */
    canopy?: Quantities;
    /** Kind of rock */
    rock?: string | {
      /** A word added to the seed of its shapes */
      family?: string;
      /** Shade each triangle flat (default false) */
      flat?: boolean;
      /** Proportions, in place of --breadth and --thickness (1e-6 to 1e9; default auto) */
      axes?: Quantities | null;
      /** Middle axis over longest (0.1 to 1; default 0.6..0.88) */
      breadth?: Quantities;
      /** Shortest axis over middle (0.1 to 1; default 0.62..0.92) */
      thickness?: Quantities;
      /** From notched and hollowed to solid (0 to 1; default 0.6) */
      chunkiness?: Quantity;
      /** From cubic to spherical (0 to 1; default 0.3) */
      roundness?: Quantity;
      /** Axiom and four rules, as a report prints them, in place of evolution */
      genome?: string;
      /** Collapse the skeleton towards its centre (default true) */
      implode?: boolean;
      /** Wears the skeleton and rounds the edges (0 to 1; default 0.15) */
      erosion?: Quantity;
      /** How the skeleton is covered (default chipped) */
      skin?: "chipped" | "classic";
      /** How it rests; floating puts the pivot at the centre of mass (default lying) */
      pose?: "lying" | "standing" | "floating";
      /** How the main faces lie (default blocky) */
      jointing?: "blocky" | "columnar" | "irregular";
      /** Corners knocked off (0 to 200; default 10) */
      chips?: Quantity;
      /** Shell-shaped flakes struck from edges (0 to 200; default 16) */
      scars?: Quantity;
      /** Slabs spalled from faces (0 to 200; default 8) */
      ledges?: Quantity;
      /** Depth of the small planes of a rough break (0 to 1; default 0.5) */
      facets?: Quantity;
      /** Depth of lumps and grain (0 to 1; default 0.5) */
      roughness?: Quantity;
      /** Draws detail out along the bedding (0 to 1; default 0.2) */
      foliation?: Quantity;
      /** How far soft beds have weathered back (0 to 1; default 0) */
      strata?: Quantity;
      /** Fraction of the stone that is cracked (0 to 1; default 0.25) */
      cracks?: Quantity;
      /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
      pits?: Quantity;
      /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
      pitSize?: Quantity;
      /** How densely impacts lie (0 to 1; default 0) */
      craters?: Quantity;
      /** How deep a waist, or how high a ridge round the equator (0 to 1; default 0) */
      lobes?: Quantity;
      /** Of the fresh stone (default #8f8b84) */
      color?: string;
      /** Of its mottles and bands (default #747270) */
      secondColor?: string;
      /** Colour that weathering leaves (default #867258) */
      stain?: string;
      /** How much colours differ from rock to rock (0 to 1; default 0.3) */
      variety?: Quantity;
      /** Contrast between crystals (0 to 1; default 0.25) */
      speckle?: Quantity;
      /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
      grain?: Quantity;
      /** From mottles to bands along the bedding (0 to 1; default 0.1) */
      banding?: Quantity;
      /** How often pale veins cross it (0 to 1; default 0.15) */
      veins?: Quantity;
      /** How stained its old faces are (0 to 1; default 0.5) */
      weathering?: Quantity;
      /** How much has grown on it (0 to 1; default 0.15) */
      lichen?: Quantity;
      /** From dull to polished (0 to 1; default 0.15) */
      gloss?: Quantity;
      /** Fraction of it that is metallic ore (0 to 1; default 0) */
      metal?: Quantity;
      /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 2650) */
      density?: Quantity;
    };
    /** Different shapes that the rocks share (1 to 256; default 8) */
    shapes?: Quantity;
    /** Most triangles in each level of a rock, finest first (20 to 200,000; default 2000,400,80,20) */
    triangles?: Quantities;
    /** Width of a rock's textures: 0 for none, or at least 64 (0 to 8,192; default 512) */
    pixels?: Quantity;
    /** Mesh of your own, with Y up, in place of rocks */
    mesh?: string;
    /** Multiplies the colours of rocks, and is that of your mesh (default #ffffff) */
    tint?: string;
    /** Fraction of its height that lies in the ground (0 to 0.9; default 0.2) */
    sink?: Quantity;
    /** From upright to square with the slope (0 to 1; default 1) */
    lean?: Quantity;
    /** Most degrees that each is tipped at random (0 to 30; default 10) */
    tumble?: Quantity;
    /** Of its plants (default summer) */
    season?: "spring" | "summer" | "autumn" | "winter";
    /** Species to grow, in place of rocks */
    plants?: readonly {
      /** Kind of plant */
      plant?: string | {
        /** A word added to the seed, so that two presets share no shape */
        family?: string;
        /** How it grows (default spreading) */
        form?: "spreading" | "whorled" | "rosette" | "columnar" | "tussock";
        /** Its height at an age of 1 (0.05 to 120 m; default 14..19) */
        matureHeight?: Quantities;
        /** Crown's width over height (0.1 to 3; default 0.8) */
        width?: Quantity;
        /** Fraction of the height that is below the crown (0 to 0.9; default 0.2) */
        crownBase?: Quantity;
        /** Where the crown is widest, from its base to its top (0.05 to 0.95; default 0.4) */
        widest?: Quantity;
        /** Crown's top, from a dome to a cone (0 to 1; default 0.15) */
        crownTaper?: Quantity;
        /** From an even crown to separate masses of leaves (0 to 1; default 0.6) */
        clumping?: Quantity;
        /** Fraction of the height that the trunk runs before it divides (0 to 1; default 0.45) */
        leader?: Quantity;
        /** Trunks, or branches in a whorl, fronds, arms or tufts (1 to 64; default 1) */
        stems?: Quantity;
        /** Trunk's diameter over height (0.004 to 0.2; default 0.04) */
        trunkDiameter?: Quantity;
        /** How much wider the trunk is at the ground (0 to 1.5; default 0.5) */
        flare?: Quantity;
        /** From straight to gnarled or leaning (0 to 1; default 0.4) */
        crookedness?: Quantity;
        /** Degrees above level at which branches or fronds start (-30 to 89; default 30) */
        branchAngle?: Quantity;
        /** From stiff to hanging (0 to 1; default 0.1) */
        droop?: Quantity;
        /** Kind of leaf (default oval) */
        leaf?: "oval" | "lobed" | "toothed" | "feathery" | "needles" | "tufts" | "palm" | "fern" | "blades" | "reed";
        /** Length of the leafy twig that each card of a tree or shrub shows (0.05 to 5 m; default 1.2) */
        sprayLength?: Quantity;
        /** A leaf's length over that twig's (0.02 to 0.3; default 0.09) */
        leafSize?: Quantity;
        /** Multiplies the number of those twigs (0.1 to 3; default 1) */
        leafiness?: Quantity;
        /** In summer (default #5a7a34) */
        leafColor?: string;
        /** In autumn, unless it is evergreen (default #c0862c) */
        autumnColor?: string;
        /** Keep the leaves green all year (default false) */
        evergreen?: boolean;
        /** Kind of bark (default furrowed) */
        bark?: "furrowed" | "plated" | "scaly" | "papery" | "ringed" | "ribbed";
        /** The bark's mean colour (default #74685a) */
        barkColor?: string;
        /** Multiplies it low on the trunk (default #d8e0cc) */
        footTint?: string;
        /** Multiplies it on thin branches (default #d0c8c0) */
        twigTint?: string;
        /** Most triangles in each level of detail, finest first (20 to 200,000; default 16000,4000,800) */
        triangles?: Quantities;
        /** Add a last level, of a few planes with the plant's picture (default true) */
        impostor?: boolean;
        /** Size of the textures: 0 for none, or at least 64 (0 to 4,096; default 1024) */
        pixels?: Quantity;
      };
      /** From a sapling, through 1 for mature, to a veteran (0.1 to 3; default 1) */
      age?: Quantity;
      /** From grown in the open to tall and bare in a dense stand (0 to 1; default 0) */
      crowding?: Quantity;
      /** Alive, standing dead, or lying on the ground (default living) */
      state?: "living" | "dead" | "fallen";
      /** Share of the ground that it covers under trees; for a tree, its share of them (0 to 1; default 0.3) */
      forestCover?: Quantity;
      /** Share of other ground that it covers (0 to 1; default 0.3) */
      openCover?: Quantity;
      /** Yearly mean that it needs, in degrees Celsius (-60 to 60; default -60..60) */
      temperature?: Quantities;
      /** Rainfall that it needs, over potential evaporation (0 to 100; default 0..100) */
      moisture?: Quantities;
      /** Farthest from water that it grows; by default, any distance (1 to 20 m; default auto) */
      maxWaterDistance?: Quantity | null;
    }[];
  }[];
  /** Smallest stone to write; by default, what suits the window (0 to 1,000,000 m; default auto) */
  minStone?: Quantity | null;
  /** Most stones that are separate nodes of a mesh; smaller ones are merged (0 to 500,000; default 5000) */
  maxNodes?: Quantity;
  /** With no scatter, show plants and stones in pictures and the viewer (default true) */
  scenery?: boolean;
  /** X,Z or X,HEIGHT,Z of the camera, with its height above the ground (-1e12 to 1e12 m; default auto) */
  camera?: Quantities | null;
  /** HEADING,PITCH of the camera, in degrees from north and from level (-360 to 360; default auto) */
  look?: Quantities | null;
  /** AZIMUTH,ELEVATION of the sun, in degrees (-360 to 360; default auto) */
  sun?: Quantities | null;
  /** Pixels of 'perspective' and 'eye' (16 to 8,192; default 1280x720) */
  pictureSize?: Quantities;
  /** How cloudy the sky is; by default, as the climate suggests (0 to 1; default auto) */
  clouds?: Quantity | null;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
  /** Spacing of the input grid, where the file has none (0.01 to 100,000 m; default auto) */
  cell?: Quantity | null;
  /** Heights that an image's black and white stand for (-100,000 to 100,000 m; default auto) */
  inputRange?: Quantities | null;
  /** Shrink a rough painting to this many samples across; the rest is generated (2 to 65,537; default auto) */
  sketch?: Quantity | null;
  /** How an image's colours stand for heights (default auto) */
  encoding?: "shades" | "terrain-rgb" | "terrarium" | null;
  /** The heights of an image's colours, as in 2050c0=-50,40a040=100,fff=2km */
  legend?: string;
  /** Samples along each side of a raw file that is not square (1 to 1,000,000; default auto) */
  inputSamples?: Quantities | null;
  /** The input's first row is its southern one, as in Unity's raw files (default false) */
  southFirst?: boolean;
  /** Unit of the input's heights, where the file has none or is wrong (default auto) */
  heightUnit?: "m" | "ft" | "us-ft" | null;
}

export interface TerrainLayers {
  /** Heightmap, in metres */
  height: Grid<Float32Array>;
  /** Surface of sea, lake or river; NaN where dry */
  water: Grid<Float32Array>;
  /** Area drained, in square metres */
  flow: Grid<Float32Array>;
  /** Lines that run downstream, as GeoJSON */
  rivers: Lines;
  /** Biome numbers, with a legend beside them */
  biome: Grid<Uint8Array>;
  /** Splat map: red rock, green plants, blue soil, alpha snow */
  weights: Grid<Uint8Array>;
  /** Natural colours, unshaded */
  color: Grid<Uint8Array>;
  /** Normal map: red east, green north, blue up */
  normal: Grid<Uint8Array>;
  /** Textured ground, with its water and stones */
  mesh: Scene;
  /** Each stone's shape, place and id */
  scatter: Placements;
  /** The shapes that the stones share, in a row; in a folder, a file for each */
  prototypes: Scene;
  /** A shaded picture from above */
  preview: Grid<Uint8Array>;
  /** Mask: degrees, from 0 to 90 */
  slope: Grid<Float32Array>;
  /** Mask: dark in hollows, 0.5 on planes, light on crests */
  curvature: Grid<Float32Array>;
  /** Mask: the share of the sky's light that arrives */
  occlusion: Grid<Float32Array>;
  /** Mask: talus, fans, bars, beaches, dunes and valley floors */
  sediment: Grid<Float32Array>;
  /** Mask: where water gathers in the ground */
  wetness: Grid<Float32Array>;
  /** Mask: metres to the water's edge, from -64 in it to 64 */
  shore: Grid<Float32Array>;
  /** Mask: gullies and rivers, brighter as they grow */
  streams: Grid<Float32Array>;
  /** Mask: the share under trees */
  canopy: Grid<Float32Array>;
  /** The main material; in a folder, a weight map for each of nine */
  materials: Grid<Uint8Array>;
  /** The materials' tiling textures; in a folder, a PBR set for each */
  textures: Grid<Uint8Array>;
  /** A light mesh for the sea, and one for each lake */
  "lake-mesh": Scene;
  /** The rivers as one light mesh */
  "river-mesh": Scene;
  /** Points along each river, road and ridge, with its width and depth */
  splines: Table;
  /** The number of the landmark at each sample, from 1, or 0 */
  landmarks: Grid<Float32Array>;
}

/** A globe, its maps, or a landing site */
export interface PlanetParameters {
  preset?: "archipelago" | "desert" | "earthlike" | "ice" | "moon";
  /** Equirectangular heights or land mask of a whole world */
  elevation?: string;
  /** The input's heights steer only forms larger than this, and smaller ones are made afresh; 0 follows them all (0 to 100,000,000 m; default 0) */
  guide?: Quantity;
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** How detail is made (default eroded) */
  method?: "eroded" | "fractal" | "classic";
  /** From the centre to height 0 (10,000 to 50,000,000 m; default 6371000) */
  radius?: Quantity;
  /** Fraction of the area that is sea, with no input (0 to 0.99; default 0.68) */
  ocean?: Quantity;
  /** Tectonic plates; more make smaller continents (0 to 40; default 14) */
  plates?: Quantity;
  /** How much of the generated land is rugged (0 to 1; default 0.5) */
  mountains?: Quantity;
  /** How far generated land breaks up into islands (0 to 1; default 0.25) */
  islands?: Quantity;
  /** How thickly craters of every size lie (0 to 1; default 0) */
  craters?: Quantity;
  /** Scales generated heights and depths (0.05 to 3; default 1) */
  relief?: Quantity;
  /** Scales generated detail (0 to 3; default 1) */
  roughness?: Quantity;
  /** Scales the depth of valleys and gullies (0 to 2; default 1) */
  erosion?: Quantity;
  /** How common lakes are (0 to 1; default 0.3) */
  lakes?: Quantity;
  /** Without it there is no weather, and the ground is bare dust (default true) */
  air?: boolean;
  /** Degrees Celsius warmer than Earth (-60 to 30; default 0) */
  warmth?: Quantity;
  /** Scales the rain, which feeds rivers and plants (0 to 4; default 1) */
  wetness?: Quantity;
  /** Of the axis, in degrees; it makes the seasons (0 to 45; default 23.44) */
  tilt?: Quantity;
  /** How red the soil and rock are (0 to 1; default 0) */
  rust?: Quantity;
  /** Pads, roads, rivers, lakes and hills, where you want them */
  landmarks?: readonly {
    /** What it is (default pad) */
    kind?: "pad" | "road" | "river" | "lake" | "raise" | "volcano";
    /** Its centre (-360 to 360°; default 0,0) */
    at?: Quantities;
    /** Each point of its line or its outline (-360 to 360°) */
    points?: string | readonly (readonly number[])[];
    /** Width and length of a pad, a lake or a hill; a patch has its heightmap's (0 to 1,000,000 m; default 100x100) */
    size?: Quantities;
    /** Rotation in degrees, clockwise on the map (-360 to 360; default 0) */
    angle?: Quantity;
    /** Of a pad or a lake's water, or what a hill or a patch adds (-100,000 to 100,000 m; default auto) */
    height?: Quantity | null;
    /** Of a road or a river (0.5 to 500 m; default 6) */
    width?: Quantity;
    /** A road's steepest rise over run (0.001 to 1; default 0.12) */
    grade?: Quantity;
    /** The farthest beyond its edge that it changes the ground (0 to 1,000,000 m; default auto) */
    margin?: Quantity | null;
    /** Heightmap whose heights replace the ground; they are not added to it */
    patch?: string;
    /** A pad is cleared of plants and snow (default true) */
    bare?: boolean;
    /** A pad has cut and filled banks, and streams go round it (default true) */
    natural?: boolean;
  }[];
  /** Scales the depth of soil, which smooths hillsides and hides rock (0 to 3; default 1) */
  soil?: Quantity;
  /** Scales the number and depth of gullies on hillsides (0 to 3; default 1) */
  gullies?: Quantity;
  /** Scales the ledges and cliff bands of bare rock (0 to 2; default 1) */
  crags?: Quantity;
  /** Scales the scree below cliffs, and the fans below gullies (0 to 2; default 1) */
  talus?: Quantity;
  /** Scales the bends of rivers, with their bars and cut banks (0 to 2; default 1) */
  meanders?: Quantity;
  /** Scales the width of beaches and the height of sea cliffs (0 to 3; default 1) */
  beaches?: Quantity;
  /** Height above which snow lies; by default where it is cold enough (-20,000 to 50,000 m; default auto) */
  snowLine?: Quantity | null;
  /** Width of a map, which is half as high (16 to 65,536; default 2048) */
  pixels?: Quantity;
  /** Maps are a row of six faces, each a quarter of --pixels wide (default false) */
  cubemap?: boolean;
  /** Of the mesh, which has 20 x 4^N triangles (0 to 11; default 7) */
  subdivisions?: Quantity;
  /** Scales the heights of the mesh (0 to 200; default 1) */
  exaggeration?: Quantity;
  /** Scales slopes in normal maps and previews; by default, until mountains show (0 to 200; default auto) */
  bump?: Quantity | null;
  /** The middle of the preview; by default where most land is (-360 to 360°; default auto) */
  facing?: Quantities | null;
  /** A landing site, which is then made in place of the globe (-360 to 360°; default auto) */
  at?: Quantities | null;
  /** The kind of country to land in, where no --at is given (default alpine) */
  siteKind?: "alpine" | "desert" | "coast";
  /** Samples along each side (2 to 65,537; default auto) */
  samples?: Quantities | null;
  /** Distance between samples (0.005 to 100,000 m; default auto) */
  spacing?: Quantity | null;
  /** Distance from the first sample to the last (0.005 to 1e9 m; default auto) */
  size?: Quantities | null;
  /** X,Z of the north-west sample; by default the window is centred on --at (-1e13 to 1e13 m; default auto) */
  origin?: Quantities | null;
  /** Heights that 16-bit files span; by default the map's or window's (-1,000,000 to 1,000,000 m; default auto) */
  outputRange?: Quantities | null;
  /** How far the mesh may stray from the samples, for fewer triangles; 0 keeps all (0 to 10,000 m; default 0) */
  maxError?: Quantity;
  /** Width of each ground material's textures: 0 for none, or at least 64 (0 to 8,192; default 1024) */
  texturePixels?: Quantity;
  /** A GLB with vertices up to 4 m apart shows those textures (default true) */
  groundDetail?: boolean;
  /** What the window shows, where no origin is given (default scenic) */
  place?: "scenic" | "summit" | "valley" | "river" | "lake" | "coast" | "plain";
  /** A bake's 3D Tiles use meshopt compression (default true) */
  compressTiles?: boolean;
  /** A layer of stones: a preset such as boulders, scree or riverbed, a rock preset, or a mesh */
  scatter?: string | readonly string[] | readonly {
    /** In placements and meshes (default stones) */
    name?: string;
    /** Of the smallest and the largest (0.005 to 200 m; default 0.2..2) */
    size?: Quantities;
    /** The count above a size falls as this power of it (0.1 to 5; default 2.5) */
    sizeSlope?: Quantity;
    /** Count on a hectare: of all, or of those above the reference size (0 to 1e9; default 1000) */
    density?: Quantity;
    /** With one, lowering the smallest size only adds stones (0.005 to 200 m; default auto) */
    referenceSize?: Quantity | null;
    /** Fraction of its size that each keeps to itself; less for trees (0.02 to 1; default 1) */
    footprint?: Quantity;
    /** Of the ground, in degrees (0 to 90; default 0..35) */
    slope?: Quantities;
    /** Of the ground (-100,000 to 100,000 m; default -100000..100000) */
    height?: Quantities;
    /** Distance from the shore, negative in the water (-100,000 to 100,000 m; default 0..100000) */
    water?: Quantities;
    /** Only in these, as in forest,conifers; or not in these, as in -snow,-ice */
    biomes?: string;
    /** How far they thin out between patches (0 to 1; default 0.5) */
    patchiness?: Quantity;
    /** Distance between patches (4 to 100,000 m; default 80) */
    patchSize?: Quantity;
    /** PNG or JPEG: all where it is white, and none where black */
    mask?: string;
    /** X,Z of its north-west corner; by default the window's (-1e13 to 1e13 m; default auto) */
    maskOrigin?: Quantities | null;
    /** Ground that it covers; by default the window (0.001 to 1e9 m; default auto) */
    maskSize?: Quantities | null;
    /** Of the ground, from hollows through 0.5 to crests (0 to 1; default 0..1) */
    curvature?: Quantities;
    /** Of the ground, from shut in to open to the sky (0 to 1; default 0..1) */
    occlusion?: Quantities;
    /** Of the ground; talus, bars and beaches are above 0.5 (0 to 1; default 0..1) */
    sediment?: Quantities;
    /** Of the ground, from dry crests to bogs (0 to 1; default 0..1) */
    wetness?: Quantities;
    /** Of the ground, from hillsides through gullies to rivers (0 to 1; default 0..1) */
    streams?: Quantities;
    /** Share of the ground that is under trees (0 to 1; default 0..1) */
    canopy?: Quantities;
    /** Kind of rock */
    rock?: string | {
      /** A word added to the seed of its shapes */
      family?: string;
      /** Shade each triangle flat (default false) */
      flat?: boolean;
      /** Proportions, in place of --breadth and --thickness (1e-6 to 1e9; default auto) */
      axes?: Quantities | null;
      /** Middle axis over longest (0.1 to 1; default 0.6..0.88) */
      breadth?: Quantities;
      /** Shortest axis over middle (0.1 to 1; default 0.62..0.92) */
      thickness?: Quantities;
      /** From notched and hollowed to solid (0 to 1; default 0.6) */
      chunkiness?: Quantity;
      /** From cubic to spherical (0 to 1; default 0.3) */
      roundness?: Quantity;
      /** Axiom and four rules, as a report prints them, in place of evolution */
      genome?: string;
      /** Collapse the skeleton towards its centre (default true) */
      implode?: boolean;
      /** Wears the skeleton and rounds the edges (0 to 1; default 0.15) */
      erosion?: Quantity;
      /** How the skeleton is covered (default chipped) */
      skin?: "chipped" | "classic";
      /** How it rests; floating puts the pivot at the centre of mass (default lying) */
      pose?: "lying" | "standing" | "floating";
      /** How the main faces lie (default blocky) */
      jointing?: "blocky" | "columnar" | "irregular";
      /** Corners knocked off (0 to 200; default 10) */
      chips?: Quantity;
      /** Shell-shaped flakes struck from edges (0 to 200; default 16) */
      scars?: Quantity;
      /** Slabs spalled from faces (0 to 200; default 8) */
      ledges?: Quantity;
      /** Depth of the small planes of a rough break (0 to 1; default 0.5) */
      facets?: Quantity;
      /** Depth of lumps and grain (0 to 1; default 0.5) */
      roughness?: Quantity;
      /** Draws detail out along the bedding (0 to 1; default 0.2) */
      foliation?: Quantity;
      /** How far soft beds have weathered back (0 to 1; default 0) */
      strata?: Quantity;
      /** Fraction of the stone that is cracked (0 to 1; default 0.25) */
      cracks?: Quantity;
      /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
      pits?: Quantity;
      /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
      pitSize?: Quantity;
      /** How densely impacts lie (0 to 1; default 0) */
      craters?: Quantity;
      /** How deep a waist, or how high a ridge round the equator (0 to 1; default 0) */
      lobes?: Quantity;
      /** Of the fresh stone (default #8f8b84) */
      color?: string;
      /** Of its mottles and bands (default #747270) */
      secondColor?: string;
      /** Colour that weathering leaves (default #867258) */
      stain?: string;
      /** How much colours differ from rock to rock (0 to 1; default 0.3) */
      variety?: Quantity;
      /** Contrast between crystals (0 to 1; default 0.25) */
      speckle?: Quantity;
      /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
      grain?: Quantity;
      /** From mottles to bands along the bedding (0 to 1; default 0.1) */
      banding?: Quantity;
      /** How often pale veins cross it (0 to 1; default 0.15) */
      veins?: Quantity;
      /** How stained its old faces are (0 to 1; default 0.5) */
      weathering?: Quantity;
      /** How much has grown on it (0 to 1; default 0.15) */
      lichen?: Quantity;
      /** From dull to polished (0 to 1; default 0.15) */
      gloss?: Quantity;
      /** Fraction of it that is metallic ore (0 to 1; default 0) */
      metal?: Quantity;
      /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 2650) */
      density?: Quantity;
    };
    /** Different shapes that the rocks share (1 to 256; default 8) */
    shapes?: Quantity;
    /** Most triangles in each level of a rock, finest first (20 to 200,000; default 2000,400,80,20) */
    triangles?: Quantities;
    /** Width of a rock's textures: 0 for none, or at least 64 (0 to 8,192; default 512) */
    pixels?: Quantity;
    /** Mesh of your own, with Y up, in place of rocks */
    mesh?: string;
    /** Multiplies the colours of rocks, and is that of your mesh (default #ffffff) */
    tint?: string;
    /** Fraction of its height that lies in the ground (0 to 0.9; default 0.2) */
    sink?: Quantity;
    /** From upright to square with the slope (0 to 1; default 1) */
    lean?: Quantity;
    /** Most degrees that each is tipped at random (0 to 30; default 10) */
    tumble?: Quantity;
    /** Of its plants (default summer) */
    season?: "spring" | "summer" | "autumn" | "winter";
    /** Species to grow, in place of rocks */
    plants?: readonly {
      /** Kind of plant */
      plant?: string | {
        /** A word added to the seed, so that two presets share no shape */
        family?: string;
        /** How it grows (default spreading) */
        form?: "spreading" | "whorled" | "rosette" | "columnar" | "tussock";
        /** Its height at an age of 1 (0.05 to 120 m; default 14..19) */
        matureHeight?: Quantities;
        /** Crown's width over height (0.1 to 3; default 0.8) */
        width?: Quantity;
        /** Fraction of the height that is below the crown (0 to 0.9; default 0.2) */
        crownBase?: Quantity;
        /** Where the crown is widest, from its base to its top (0.05 to 0.95; default 0.4) */
        widest?: Quantity;
        /** Crown's top, from a dome to a cone (0 to 1; default 0.15) */
        crownTaper?: Quantity;
        /** From an even crown to separate masses of leaves (0 to 1; default 0.6) */
        clumping?: Quantity;
        /** Fraction of the height that the trunk runs before it divides (0 to 1; default 0.45) */
        leader?: Quantity;
        /** Trunks, or branches in a whorl, fronds, arms or tufts (1 to 64; default 1) */
        stems?: Quantity;
        /** Trunk's diameter over height (0.004 to 0.2; default 0.04) */
        trunkDiameter?: Quantity;
        /** How much wider the trunk is at the ground (0 to 1.5; default 0.5) */
        flare?: Quantity;
        /** From straight to gnarled or leaning (0 to 1; default 0.4) */
        crookedness?: Quantity;
        /** Degrees above level at which branches or fronds start (-30 to 89; default 30) */
        branchAngle?: Quantity;
        /** From stiff to hanging (0 to 1; default 0.1) */
        droop?: Quantity;
        /** Kind of leaf (default oval) */
        leaf?: "oval" | "lobed" | "toothed" | "feathery" | "needles" | "tufts" | "palm" | "fern" | "blades" | "reed";
        /** Length of the leafy twig that each card of a tree or shrub shows (0.05 to 5 m; default 1.2) */
        sprayLength?: Quantity;
        /** A leaf's length over that twig's (0.02 to 0.3; default 0.09) */
        leafSize?: Quantity;
        /** Multiplies the number of those twigs (0.1 to 3; default 1) */
        leafiness?: Quantity;
        /** In summer (default #5a7a34) */
        leafColor?: string;
        /** In autumn, unless it is evergreen (default #c0862c) */
        autumnColor?: string;
        /** Keep the leaves green all year (default false) */
        evergreen?: boolean;
        /** Kind of bark (default furrowed) */
        bark?: "furrowed" | "plated" | "scaly" | "papery" | "ringed" | "ribbed";
        /** The bark's mean colour (default #74685a) */
        barkColor?: string;
        /** Multiplies it low on the trunk (default #d8e0cc) */
        footTint?: string;
        /** Multiplies it on thin branches (default #d0c8c0) */
        twigTint?: string;
        /** Most triangles in each level of detail, finest first (20 to 200,000; default 16000,4000,800) */
        triangles?: Quantities;
        /** Add a last level, of a few planes with the plant's picture (default true) */
        impostor?: boolean;
        /** Size of the textures: 0 for none, or at least 64 (0 to 4,096; default 1024) */
        pixels?: Quantity;
      };
      /** From a sapling, through 1 for mature, to a veteran (0.1 to 3; default 1) */
      age?: Quantity;
      /** From grown in the open to tall and bare in a dense stand (0 to 1; default 0) */
      crowding?: Quantity;
      /** Alive, standing dead, or lying on the ground (default living) */
      state?: "living" | "dead" | "fallen";
      /** Share of the ground that it covers under trees; for a tree, its share of them (0 to 1; default 0.3) */
      forestCover?: Quantity;
      /** Share of other ground that it covers (0 to 1; default 0.3) */
      openCover?: Quantity;
      /** Yearly mean that it needs, in degrees Celsius (-60 to 60; default -60..60) */
      temperature?: Quantities;
      /** Rainfall that it needs, over potential evaporation (0 to 100; default 0..100) */
      moisture?: Quantities;
      /** Farthest from water that it grows; by default, any distance (1 to 20 m; default auto) */
      maxWaterDistance?: Quantity | null;
    }[];
  }[];
  /** Smallest stone to write; by default, what suits the window (0 to 1,000,000 m; default auto) */
  minStone?: Quantity | null;
  /** Most stones that are separate nodes of a mesh; smaller ones are merged (0 to 500,000; default 5000) */
  maxNodes?: Quantity;
  /** With no scatter, show plants and stones in pictures and the viewer (default true) */
  scenery?: boolean;
  /** X,Z or X,HEIGHT,Z of the camera, with its height above the ground (-1e12 to 1e12 m; default auto) */
  camera?: Quantities | null;
  /** HEADING,PITCH of the camera, in degrees from north and from level (-360 to 360; default auto) */
  look?: Quantities | null;
  /** AZIMUTH,ELEVATION of the sun, in degrees (-360 to 360; default auto) */
  sun?: Quantities | null;
  /** Pixels of 'perspective' and 'eye' (16 to 8,192; default 1280x720) */
  pictureSize?: Quantities;
  /** How cloudy the sky is; by default, as the climate suggests (0 to 1; default auto) */
  clouds?: Quantity | null;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
  /** Heights that an image's black and white stand for; without it, an image is a land mask (-100,000 to 100,000 m; default auto) */
  inputRange?: Quantities | null;
  /** Shrink a rough land mask to so many pixels across, for natural coasts (4 to 65,536; default auto) */
  sketch?: Quantity | null;
  /** How an image's colours stand for heights (default auto) */
  encoding?: "shades" | "terrain-rgb" | "terrarium" | null;
  /** The heights of an image's colours, as in 2050c0=-50,40a040=100,fff=2km */
  legend?: string;
  /** Samples along each side of a raw file that is not square (1 to 1,000,000; default auto) */
  inputSamples?: Quantities | null;
  /** The input's first row is its southern one, as in Unity's raw files (default false) */
  southFirst?: boolean;
  /** Unit of the input's heights, where the file has none or is wrong (default auto) */
  heightUnit?: "m" | "ft" | "us-ft" | null;
}

export interface PlanetLayers {
  /** Heightmap, in metres */
  height: Grid<Float32Array>;
  /** Surface of sea, lake or river; NaN where dry */
  water: Grid<Float32Array>;
  /** Area drained, in square metres at 1000 mm of rain */
  flow: Grid<Float32Array>;
  /** Of a landing site: lines that run downstream, as GeoJSON */
  rivers: Lines;
  /** The year's mean, in degrees Celsius */
  temperature: Grid<Float32Array>;
  /** Millimetres a year */
  rainfall: Grid<Float32Array>;
  /** Biome numbers, with a legend beside them */
  biome: Grid<Uint8Array>;
  /** 0 for sea, and 1 to 5 for the Koppen classes A to E */
  koppen: Grid<Uint8Array>;
  /** Splat map: red rock, green plants, blue soil, alpha snow */
  weights: Grid<Uint8Array>;
  /** Natural colours, unshaded */
  color: Grid<Uint8Array>;
  /** Normal map: red east, green north, blue up */
  normal: Grid<Uint8Array>;
  /** The textured globe, or a site's ground, water and stones */
  mesh: Scene;
  /** Of a landing site: each stone's shape, place and id */
  scatter: Placements;
  /** Of a landing site: the shapes that its stones share */
  prototypes: Scene;
  /** Both sides of the globe, or a site from above */
  preview: Grid<Uint8Array>;
  /** Of the globe: a shaded map */
  overview: Grid<Uint8Array>;
  /** Mask: degrees, from 0 to 90 */
  slope: Grid<Float32Array>;
  /** Mask: dark in hollows, 0.5 on planes, light on crests */
  curvature: Grid<Float32Array>;
  /** Mask: the share of the sky's light that arrives */
  occlusion: Grid<Float32Array>;
  /** Mask: talus, fans, bars, beaches, dunes and valley floors */
  sediment: Grid<Float32Array>;
  /** Mask: where water gathers in the ground */
  wetness: Grid<Float32Array>;
  /** Mask: metres to the water's edge, from -64 in it to 64 */
  shore: Grid<Float32Array>;
  /** Mask: gullies and rivers, brighter as they grow */
  streams: Grid<Float32Array>;
  /** Mask: the share under trees */
  canopy: Grid<Float32Array>;
  /** The main material; in a folder, a weight map for each of nine */
  materials: Grid<Uint8Array>;
  /** The materials' tiling textures; in a folder, a PBR set for each */
  textures: Grid<Uint8Array>;
  /** A light mesh for the sea, and one for each lake */
  "lake-mesh": Scene;
  /** The rivers as one light mesh */
  "river-mesh": Scene;
  /** Points along each river, road and ridge, with its width and depth */
  splines: Table;
  /** The number of the landmark at each sample, from 1, or 0 */
  landmarks: Grid<Float32Array>;
}

/** Rocks, asteroids and their fragments, ready for a game */
export interface RockParameters {
  preset?: "asteroid" | "basalt" | "cliff" | "granite" | "ice" | "limestone" | "low-poly" | "obsidian" | "river-pebble" | "sandstone" | "slate" | "tafoni";
  /** Rocks to make (1 to 10,000; default 1) */
  count?: Quantity;
  /** Number of the first rock; by default 0 (0 to 1e9; default auto) */
  first?: Quantity | null;
  /** What the names of files and meshes begin with (default rock) */
  name?: string;
  /** Closed mesh of your own to break, in place of a rock */
  mesh?: string;
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** A word added to the seed, so that two presets share no shape */
  family?: string;
  /** Longest axis (0.0001 to 10,000,000 m; default 1..1) */
  size?: Quantities;
  /** Proportions, in place of --breadth and --thickness (1e-6 to 1e9; default auto) */
  axes?: Quantities | null;
  /** Middle axis over longest (0.1 to 1; default 0.6..0.88) */
  breadth?: Quantities;
  /** Shortest axis over middle (0.1 to 1; default 0.62..0.92) */
  thickness?: Quantities;
  /** From notched and hollowed to solid (0 to 1; default 0.6) */
  chunkiness?: Quantity;
  /** From cubic to spherical (0 to 1; default 0.3) */
  roundness?: Quantity;
  /** Axiom and four rules, as a report prints them, in place of evolution */
  genome?: string;
  /** Collapse the skeleton towards its centre (default true) */
  implode?: boolean;
  /** Wears the skeleton and rounds the edges (0 to 1; default 0.15) */
  erosion?: Quantity;
  /** How the skeleton is covered (default chipped) */
  skin?: "chipped" | "classic";
  /** How it rests; floating puts the pivot at the centre of mass (default lying) */
  pose?: "lying" | "standing" | "floating";
  /** How the main faces lie (default blocky) */
  jointing?: "blocky" | "columnar" | "irregular";
  /** Corners knocked off (0 to 200; default 10) */
  chips?: Quantity;
  /** Shell-shaped flakes struck from edges (0 to 200; default 16) */
  scars?: Quantity;
  /** Slabs spalled from faces (0 to 200; default 8) */
  ledges?: Quantity;
  /** Depth of the small planes of a rough break (0 to 1; default 0.5) */
  facets?: Quantity;
  /** Depth of lumps and grain (0 to 1; default 0.5) */
  roughness?: Quantity;
  /** Draws detail out along the bedding (0 to 1; default 0.2) */
  foliation?: Quantity;
  /** How far soft beds have weathered back (0 to 1; default 0) */
  strata?: Quantity;
  /** Fraction of the stone that is cracked (0 to 1; default 0.25) */
  cracks?: Quantity;
  /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
  pits?: Quantity;
  /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
  pitSize?: Quantity;
  /** How densely impacts lie (0 to 1; default 0) */
  craters?: Quantity;
  /** How deep a waist, or how high a ridge round the equator (0 to 1; default 0) */
  lobes?: Quantity;
  /** Of the fresh stone (default #8f8b84) */
  color?: string;
  /** Of its mottles and bands (default #747270) */
  secondColor?: string;
  /** Colour that weathering leaves (default #867258) */
  stain?: string;
  /** How much colours differ from rock to rock (0 to 1; default 0.3) */
  variety?: Quantity;
  /** Contrast between crystals (0 to 1; default 0.25) */
  speckle?: Quantity;
  /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
  grain?: Quantity;
  /** From mottles to bands along the bedding (0 to 1; default 0.1) */
  banding?: Quantity;
  /** How often pale veins cross it (0 to 1; default 0.15) */
  veins?: Quantity;
  /** How stained its old faces are (0 to 1; default 0.5) */
  weathering?: Quantity;
  /** How much has grown on it (0 to 1; default 0.15) */
  lichen?: Quantity;
  /** From dull to polished (0 to 1; default 0.15) */
  gloss?: Quantity;
  /** Fraction of it that is metallic ore (0 to 1; default 0) */
  metal?: Quantity;
  /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 2650) */
  density?: Quantity;
  /** Most triangles in each level of detail, finest first (20 to 200,000; default 4000) */
  triangles?: Quantities;
  /** Width of the textures: 0 for none, or at least 64 (0 to 8,192; default 1024) */
  pixels?: Quantity;
  /** Shade each triangle flat, with no normal map (default false) */
  flat?: boolean;
  /** Pieces to break it into (1 to 10,000; default 1) */
  fragments?: Quantity;
  /** Point, from the pivot, near which the pieces are finer (-1e9 to 1e9 m; default auto) */
  impact?: Quantities | null;
  /** Of the inner faces; 0 leaves them flat, with the fewest triangles (0 to 1; default 0.5) */
  unevenness?: Quantity;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
}

export interface RockLayers {
  /** The rocks or their fragments; in a folder, a file for each rock and level */
  mesh: Scene;
  /** A convex hull of at most 64 vertices for each rock or fragment */
  collider: Scene;
  /** The voxels that each rock grew from */
  skeleton: Scene;
  /** A contact sheet */
  preview: Grid<Uint8Array>;
  /** The first level's albedo map */
  color: Grid<Uint8Array>;
  /** Its normal map, with green up */
  normal: Grid<Uint8Array>;
  /** Its map of occlusion, roughness and metal */
  orm: Grid<Uint8Array>;
}

/** Trees, shrubs, cacti and grasses, ready for a game */
export interface PlantParameters {
  preset?: "acacia" | "birch" | "fern" | "grass" | "oak" | "palm" | "pine" | "reeds" | "saguaro" | "shrub" | "spruce";
  /** Plants to make (1 to 10,000; default 1) */
  count?: Quantity;
  /** Number of the first plant; by default 0 (0 to 1e9; default auto) */
  first?: Quantity | null;
  /** What the names of files and meshes begin with (default plant) */
  name?: string;
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** Scales each plant to this; by default, its age decides (0.05 to 120 m; default auto) */
  height?: Quantities | null;
  /** From a sapling, through 1 for mature, to a veteran (0.1 to 3; default 1) */
  age?: Quantity;
  /** From grown in the open to tall and bare in a dense stand (0 to 1; default 0) */
  crowding?: Quantity;
  /** Sets the leaves (default summer) */
  season?: "spring" | "summer" | "autumn" | "winter";
  /** Alive, standing dead, or lying on the ground (default living) */
  state?: "living" | "dead" | "fallen";
  /** A word added to the seed, so that two presets share no shape */
  family?: string;
  /** How it grows (default spreading) */
  form?: "spreading" | "whorled" | "rosette" | "columnar" | "tussock";
  /** Its height at an age of 1 (0.05 to 120 m; default 14..19) */
  matureHeight?: Quantities;
  /** Crown's width over height (0.1 to 3; default 0.8) */
  width?: Quantity;
  /** Fraction of the height that is below the crown (0 to 0.9; default 0.2) */
  crownBase?: Quantity;
  /** Where the crown is widest, from its base to its top (0.05 to 0.95; default 0.4) */
  widest?: Quantity;
  /** Crown's top, from a dome to a cone (0 to 1; default 0.15) */
  crownTaper?: Quantity;
  /** From an even crown to separate masses of leaves (0 to 1; default 0.6) */
  clumping?: Quantity;
  /** Fraction of the height that the trunk runs before it divides (0 to 1; default 0.45) */
  leader?: Quantity;
  /** Trunks, or branches in a whorl, fronds, arms or tufts (1 to 64; default 1) */
  stems?: Quantity;
  /** Trunk's diameter over height (0.004 to 0.2; default 0.04) */
  trunkDiameter?: Quantity;
  /** How much wider the trunk is at the ground (0 to 1.5; default 0.5) */
  flare?: Quantity;
  /** From straight to gnarled or leaning (0 to 1; default 0.4) */
  crookedness?: Quantity;
  /** Degrees above level at which branches or fronds start (-30 to 89; default 30) */
  branchAngle?: Quantity;
  /** From stiff to hanging (0 to 1; default 0.1) */
  droop?: Quantity;
  /** Kind of leaf (default oval) */
  leaf?: "oval" | "lobed" | "toothed" | "feathery" | "needles" | "tufts" | "palm" | "fern" | "blades" | "reed";
  /** Length of the leafy twig that each card of a tree or shrub shows (0.05 to 5 m; default 1.2) */
  sprayLength?: Quantity;
  /** A leaf's length over that twig's (0.02 to 0.3; default 0.09) */
  leafSize?: Quantity;
  /** Multiplies the number of those twigs (0.1 to 3; default 1) */
  leafiness?: Quantity;
  /** In summer (default #5a7a34) */
  leafColor?: string;
  /** In autumn, unless it is evergreen (default #c0862c) */
  autumnColor?: string;
  /** Keep the leaves green all year (default false) */
  evergreen?: boolean;
  /** Kind of bark (default furrowed) */
  bark?: "furrowed" | "plated" | "scaly" | "papery" | "ringed" | "ribbed";
  /** The bark's mean colour (default #74685a) */
  barkColor?: string;
  /** Multiplies it low on the trunk (default #d8e0cc) */
  footTint?: string;
  /** Multiplies it on thin branches (default #d0c8c0) */
  twigTint?: string;
  /** Most triangles in each level of detail, finest first (20 to 200,000; default 16000,4000,800) */
  triangles?: Quantities;
  /** Add a last level, of a few planes with the plant's picture (default true) */
  impostor?: boolean;
  /** Size of the textures: 0 for none, or at least 64 (0 to 4,096; default 1024) */
  pixels?: Quantity;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
}

export interface PlantLayers {
  /** The plants; in a folder, a file for each plant and level */
  mesh: Scene;
  /** A prism around each trunk */
  collider: Scene;
  /** A contact sheet */
  preview: Grid<Uint8Array>;
  /** The bark's albedo map; in a folder, its normal map too */
  bark: Grid<Uint8Array>;
  /** The foliage's albedo map, with alpha; in a folder, its normal map too */
  foliage: Grid<Uint8Array>;
}

/** Rocks in contact, filling a heap, a wall or any region */
export interface PileParameters {
  preset?: "arch" | "asteroid" | "cairn" | "cobbles" | "dry-stone-wall" | "rubble" | "scree";
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** heap, box, wall, arch, sphere, a closed mesh, or an outline from a picture or a GIS */
  region?: string | {
    /** Built-in region (default auto) */
    kind?: "heap" | "box" | "wall" | "arch" | "sphere" | null;
    /** Outline or closed mesh, in place of a built-in region */
    file?: string;
  };
  /** Line for a wall or a heap to follow, from a CSV or a GIS */
  path?: string;
  /** Length, height and depth of the region (0.001 to 10,000,000 m; default auto) */
  size?: Quantities | null;
  /** Of the region, in place of that of --size (0.001 to 10,000,000 m; default auto) */
  height?: Quantity | null;
  /** flat, none, or an elevation file; by default none under a sphere or a mesh */
  ground?: string | {
    /** Built-in ground (default auto) */
    kind?: "flat" | "none" | null;
    /** DEM or heightmap, in place of a built-in ground */
    file?: string;
    /** X,Z of the grid's north-west node; by default where Tafoni exported it from, or 0,0 (-100,000,000 to 100,000,000 m; default auto) */
    origin?: Quantities | null;
  };
  /** The region's middle; by default 0,0 or the middle of the ground (-100,000,000 to 100,000,000 m; default auto) */
  at?: Quantities | null;
  /** Degrees at which a heap's sides rise (5 to 85; default 35) */
  repose?: Quantity;
  /** Degrees by which a wall, box or outline leans in (0 to 60; default 0) */
  batter?: Quantity;
  /** Thickness of an arch, as a fraction of its length (0.02 to 0.45; default 0.22) */
  ring?: Quantity;
  /** How many stones lie beyond the foot of a heap (0 to 1; default 0.5) */
  strays?: Quantity;
  /** Whether rocks are left whole, or cut to the region (default auto) */
  faces?: "rough" | "dressed" | null;
  /** With no ground, fill each part of the region, and not only the largest (default true) */
  everyPart?: boolean;
  /** Height of a wall's top row of slabs on edge, or 0; by default to suit the wall (0 to 1,000,000 m; default auto) */
  coping?: Quantity | null;
  /** Length of a middling rock, or of the smallest and largest (0.0001 to 1,000,000 m; default 0.5..0.5) */
  rockSize?: Quantities;
  /** Largest rock over smallest, where --rock-size is one length (1 to 10; default 5) */
  spread?: Quantity;
  /** From lumps to slabs (0 to 1; default auto) */
  flatness?: Quantity | null;
  /** From lying level to lying anyhow (0 to 1; default auto) */
  jumble?: Quantity | null;
  /** From tipped loosely to fitted closely (0 to 1; default auto) */
  fit?: Quantity | null;
  /** From blocks to pebbles; by default to suit --rock (0 to 1; default auto) */
  roundness?: Quantity | null;
  /** Wears rocks away between their contacts; by default that of --rock (0 to 1; default auto) */
  erosion?: Quantity | null;
  /** Rock preset whose surface the rocks take */
  rock?: string | {
    /** What --erosion and --roundness follow by default (0 to 1; default 0.15) */
    erosion?: Quantity;
    /** Shade each face flat, with no normal map (default false) */
    flat?: boolean;
    /** Shell-shaped flakes struck from edges (0 to 200; default 16) */
    scars?: Quantity;
    /** Slabs spalled from faces (0 to 200; default 8) */
    ledges?: Quantity;
    /** Depth of the small planes of a rough break (0 to 1; default 0.5) */
    facets?: Quantity;
    /** Depth of lumps and grain (0 to 1; default 0.5) */
    roughness?: Quantity;
    /** Draws detail out along the bedding (0 to 1; default 0.2) */
    foliation?: Quantity;
    /** How far soft beds have weathered back (0 to 1; default 0) */
    strata?: Quantity;
    /** Fraction of the stone that is cracked (0 to 1; default 0.25) */
    cracks?: Quantity;
    /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
    pits?: Quantity;
    /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
    pitSize?: Quantity;
    /** How densely impacts lie (0 to 1; default 0) */
    craters?: Quantity;
    /** Of the fresh stone (default #8f8b84) */
    color?: string;
    /** Of its mottles and bands (default #747270) */
    secondColor?: string;
    /** Colour that weathering leaves (default #867258) */
    stain?: string;
    /** How much colours differ from rock to rock (0 to 1; default 0.3) */
    variety?: Quantity;
    /** Contrast between crystals (0 to 1; default 0.25) */
    speckle?: Quantity;
    /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
    grain?: Quantity;
    /** From mottles to bands along the bedding (0 to 1; default 0.1) */
    banding?: Quantity;
    /** How often pale veins cross it (0 to 1; default 0.15) */
    veins?: Quantity;
    /** How stained its old faces are (0 to 1; default 0.5) */
    weathering?: Quantity;
    /** How much has grown on it (0 to 1; default 0.15) */
    lichen?: Quantity;
    /** From dull to polished (0 to 1; default 0.15) */
    gloss?: Quantity;
    /** Fraction of it that is metallic ore (0 to 1; default 0) */
    metal?: Quantity;
    /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 2650) */
    density?: Quantity;
  };
  /** Most triangles of a rock in each level of detail, finest first (20 to 4,000; default 200) */
  triangles?: Quantities;
  /** Width of the textures that all rocks share: 0 for none, or at least 64 (0 to 8,192; default 2048) */
  pixels?: Quantity;
  /** Most triangles of the pile's outside as one mesh, in each level of detail; 0 for none (0 to 200,000; default 0) */
  shell?: Quantities;
  /** Leave the rocks that no ray reaches out of the merged mesh (default true) */
  cull?: boolean;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
  /** Which part of an SVG, PNG or JPEG is the figure (default auto) */
  ink?: "dark" | "light" | "alpha" | "lines" | null;
  /** Spacing of the input grid, where the file has none (0.01 to 100,000 m; default auto) */
  cell?: Quantity | null;
  /** Heights that an image's black and white stand for (-100,000 to 100,000 m; default auto) */
  inputRange?: Quantities | null;
  /** Shrink a rough painting to this many samples across; the rest is generated (2 to 65,537; default auto) */
  sketch?: Quantity | null;
  /** How an image's colours stand for heights (default auto) */
  encoding?: "shades" | "terrain-rgb" | "terrarium" | null;
  /** The heights of an image's colours, as in 2050c0=-50,40a040=100,fff=2km */
  legend?: string;
  /** Samples along each side of a raw file that is not square (1 to 1,000,000; default auto) */
  inputSamples?: Quantities | null;
  /** The input's first row is its southern one, as in Unity's raw files (default false) */
  southFirst?: boolean;
  /** Unit of the input's heights, where the file has none or is wrong (default auto) */
  heightUnit?: "m" | "ft" | "us-ft" | null;
}

export interface PileLayers {
  /** The rocks, as instances of their shapes; in a folder, a file for each level */
  mesh: Scene;
  /** The rocks that can be seen, as one mesh */
  merged: Scene;
  /** Each rock's shape, position and radius */
  placements: Placements;
  /** Two rocks and where they touch; -1 is the ground */
  contacts: Table;
  /** A few convex hulls that stand for the whole */
  collider: Scene;
  /** A ray-traced picture */
  preview: Grid<Uint8Array>;
  /** The albedo map that all rocks share */
  color: Grid<Uint8Array>;
  /** Their normal map, with green up */
  normal: Grid<Uint8Array>;
  /** Their map of occlusion, roughness and metal */
  orm: Grid<Uint8Array>;
  /** With --shell: the outside as one light mesh, with baked maps */
  shell: Scene;
}

/** Fractal space filling in 1, 2 or 3 dimensions */
export interface FillParameters {
  preset?: "bread" | "bubbles" | "craters" | "forest-floor" | "grass" | "gravel" | "lily-pads" | "needle-floor" | "river-pebbles" | "riverbed" | "road" | "rock" | "sand" | "scree" | "snow" | "soil";
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** Dimensions; by default the shapes', or 2 (1 to 3; default auto) */
  dim?: Quantity | null;
  /** segment; circle, square, rectangle, ellipse, polygon, triangle, hexagon, star, ring, pebble, lily, or an SVG, PNG or JPEG; sphere, cube, box, ellipsoid, tetrahedron, torus, or a mesh; or a rock preset */
  shapes?: string | readonly string[] | readonly {
    /** Built-in shape (default circle) */
    kind?: "segment" | "circle" | "square" | "rectangle" | "ellipse" | "polygon" | "star" | "ring" | "pebble" | "lily" | "sphere" | "cube" | "box" | "ellipsoid" | "tetrahedron" | "torus";
    /** Outline or closed mesh, in place of a built-in shape */
    file?: string;
    /** Rock preset, or name among the rocks, in place of either */
    rock?: string;
    /** In placements and meshes; by default the file's or the kind's */
    name?: string;
    /** Its fraction of the count, against the others (0 to 1,000,000; default 1) */
    weight?: Quantity;
    /** Each axis over the last, of a rectangle, ellipse, pebble, box or ellipsoid (0.05 to 1; default 0.65) */
    aspect?: Quantity;
    /** Of a polygon, or the points of a star (3 to 64; default 5) */
    sides?: Quantity;
    /** Inner radius over outer, of a star, ring or torus (0.05 to 0.95; default 0.5) */
    inner?: Quantity;
  }[];
  /** interval, rectangle, circle, box, sphere, an SVG, PNG or JPEG, or a mesh */
  container?: string | {
    /** Built-in container (default auto) */
    kind?: "interval" | "rectangle" | "circle" | "box" | "sphere" | null;
    /** Outline or closed mesh, in place of a built-in container */
    file?: string;
  };
  /** Line to fill with segments, as CSV or GeoJSON */
  path?: string;
  /** Of the container, from the origin; by default 1, or a mesh's own (0.001 to 10,000,000 m; default auto) */
  size?: Quantities | null;
  /** Shapes wrap round the edges, so that the result tiles (default false) */
  periodic?: boolean;
  /** Most degrees that a shape is turned, or 'fixed' or 'free' (0 to 180; default 180) */
  rotation?: Quantity;
  /** Room that a shape keeps from earlier ones, as a fraction of its size (0 to 1; default 0) */
  gap?: Quantity;
  /** How tightly to pack, where 1 is about as much as the shapes allow (0.01 to 1; default auto) */
  tightness?: Quantity | null;
  /** c, above 1: higher shrinks faster and packs tighter (default auto) */
  exponent?: Quantity | null;
  /** Of the gaps: the dimensions over c (default auto) */
  fractalDimension?: Quantity | null;
  /** N: higher starts with more, smaller shapes (1 to 1e10; default auto) */
  firstIndex?: Quantity | null;
  /** Size of the largest shape (1e-9 to 1e9 m; default auto) */
  maxSize?: Quantity | null;
  /** Stop at this many shapes; 10000 if nothing says when to stop (1 to 100,000,000; default auto) */
  count?: Quantity | null;
  /** Stop when this fraction, under 1, is filled (default auto) */
  coverage?: Quantity | null;
  /** Stop at shapes of this size (1e-15 to 1e9 m; default auto) */
  minSize?: Quantity | null;
  /** Scales how long room is sought before giving up (0.01 to 100; default 1) */
  patience?: Quantity;
  /** Intricate outlines and meshes use up the patience sooner (default true) */
  weighFacets?: boolean;
  /** What the maps show the shapes as (default plain) */
  finish?: "plain" | "stone" | "bubble" | "pore" | "leaf" | "crater" | "bedrock" | "scree" | "gravel" | "sand" | "soil" | "grass" | "litter" | "needles" | "snow" | "road";
  /** A colour for shapes to pick at random */
  palette?: string | readonly string[] | readonly {
    /** sRGB (default #e8dcc2) */
    color?: string;
    /** How often it is picked, against the others (0 to 1,000,000; default 1) */
    weight?: Quantity;
  }[];
  /** PNG or JPEG that shapes take their colours from */
  colorImage?: string;
  /** Colour between the shapes (default #2b2a30) */
  background?: string;
  /** Scales heights and depths (0 to 4; default 1) */
  relief?: Quantity;
  /** How far the maps bend shapes out of true (0 to 1; default 0) */
  warp?: Quantity;
  /** Y at which maps cut a 3D filling; by default halfway up (metres; default auto) */
  slice?: Quantity | null;
  /** Width of pictures and maps (4 to 16,384; default 1024) */
  pixels?: Quantity;
  /** How bedded the stone of a ground finish is (0 to 1; default 0) */
  strata?: Quantity;
  /** Lichen on the stone of a ground finish, and moss on its litter (0 to 1; default 0) */
  moss?: Quantity;
  /** Kinds of rock that shapes can name */
  rocks?: readonly {
    /** What shapes call it */
    name?: string;
    /** Kind of rock */
    rock?: string | {
      /** A word added to the seed of its shapes */
      family?: string;
      /** Shade each triangle flat (default false) */
      flat?: boolean;
      /** Proportions, in place of --breadth and --thickness (1e-6 to 1e9; default auto) */
      axes?: Quantities | null;
      /** Middle axis over longest (0.1 to 1; default 0.6..0.88) */
      breadth?: Quantities;
      /** Shortest axis over middle (0.1 to 1; default 0.62..0.92) */
      thickness?: Quantities;
      /** From notched and hollowed to solid (0 to 1; default 0.6) */
      chunkiness?: Quantity;
      /** From cubic to spherical (0 to 1; default 0.3) */
      roundness?: Quantity;
      /** Axiom and four rules, as a report prints them, in place of evolution */
      genome?: string;
      /** Collapse the skeleton towards its centre (default true) */
      implode?: boolean;
      /** Wears the skeleton and rounds the edges (0 to 1; default 0.15) */
      erosion?: Quantity;
      /** How the skeleton is covered (default chipped) */
      skin?: "chipped" | "classic";
      /** How it rests; floating puts the pivot at the centre of mass (default lying) */
      pose?: "lying" | "standing" | "floating";
      /** How the main faces lie (default blocky) */
      jointing?: "blocky" | "columnar" | "irregular";
      /** Corners knocked off (0 to 200; default 10) */
      chips?: Quantity;
      /** Shell-shaped flakes struck from edges (0 to 200; default 16) */
      scars?: Quantity;
      /** Slabs spalled from faces (0 to 200; default 8) */
      ledges?: Quantity;
      /** Depth of the small planes of a rough break (0 to 1; default 0.5) */
      facets?: Quantity;
      /** Depth of lumps and grain (0 to 1; default 0.5) */
      roughness?: Quantity;
      /** Draws detail out along the bedding (0 to 1; default 0.2) */
      foliation?: Quantity;
      /** How far soft beds have weathered back (0 to 1; default 0) */
      strata?: Quantity;
      /** Fraction of the stone that is cracked (0 to 1; default 0.25) */
      cracks?: Quantity;
      /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
      pits?: Quantity;
      /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
      pitSize?: Quantity;
      /** How densely impacts lie (0 to 1; default 0) */
      craters?: Quantity;
      /** How deep a waist, or how high a ridge round the equator (0 to 1; default 0) */
      lobes?: Quantity;
      /** Of the fresh stone (default #8f8b84) */
      color?: string;
      /** Of its mottles and bands (default #747270) */
      secondColor?: string;
      /** Colour that weathering leaves (default #867258) */
      stain?: string;
      /** How much colours differ from rock to rock (0 to 1; default 0.3) */
      variety?: Quantity;
      /** Contrast between crystals (0 to 1; default 0.25) */
      speckle?: Quantity;
      /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
      grain?: Quantity;
      /** From mottles to bands along the bedding (0 to 1; default 0.1) */
      banding?: Quantity;
      /** How often pale veins cross it (0 to 1; default 0.15) */
      veins?: Quantity;
      /** How stained its old faces are (0 to 1; default 0.5) */
      weathering?: Quantity;
      /** How much has grown on it (0 to 1; default 0.15) */
      lichen?: Quantity;
      /** From dull to polished (0 to 1; default 0.15) */
      gloss?: Quantity;
      /** Fraction of it that is metallic ore (0 to 1; default 0) */
      metal?: Quantity;
      /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 2650) */
      density?: Quantity;
    };
  }[];
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
  /** segment; circle, square, rectangle, ellipse, polygon, triangle, hexagon, star, ring, pebble, lily, or an SVG, PNG or JPEG; sphere, cube, box, ellipsoid, tetrahedron, torus, or a mesh; or a rock preset */
  shape?: string | readonly string[] | readonly {
    /** Built-in shape (default circle) */
    kind?: "segment" | "circle" | "square" | "rectangle" | "ellipse" | "polygon" | "star" | "ring" | "pebble" | "lily" | "sphere" | "cube" | "box" | "ellipsoid" | "tetrahedron" | "torus";
    /** Outline or closed mesh, in place of a built-in shape */
    file?: string;
    /** Rock preset, or name among the rocks, in place of either */
    rock?: string;
    /** In placements and meshes; by default the file's or the kind's */
    name?: string;
    /** Its fraction of the count, against the others (0 to 1,000,000; default 1) */
    weight?: Quantity;
    /** Each axis over the last, of a rectangle, ellipse, pebble, box or ellipsoid (0.05 to 1; default 0.65) */
    aspect?: Quantity;
    /** Of a polygon, or the points of a star (3 to 64; default 5) */
    sides?: Quantity;
    /** Inner radius over outer, of a star, ring or torus (0.05 to 0.95; default 0.5) */
    inner?: Quantity;
  }[];
  /** Which part of an SVG, PNG or JPEG is the figure (default auto) */
  ink?: "dark" | "light" | "alpha" | "lines" | null;
  /** A colour for shapes to pick at random */
  color?: string | readonly string[] | readonly {
    /** sRGB (default #e8dcc2) */
    color?: string;
    /** How often it is picked, against the others (0 to 1,000,000; default 1) */
    weight?: Quantity;
  }[];
}

export interface FillLayers {
  /** Each shape's position, scale and rotation */
  placements: Placements;
  /** The shapes as instances of a few meshes */
  mesh: Scene;
  /** The maps in sunlight; for plain 3D shapes, a cutaway */
  preview: Grid<Uint8Array>;
  /** Unlit colours, clear outside the container */
  color: Grid<Uint8Array>;
  /** Relief in metres */
  height: Grid<Float32Array>;
  /** Normal map: red east, green north, blue up */
  normal: Grid<Uint8Array>;
  /** Fraction of the sky's light that arrives */
  occlusion: Grid<Uint8Array>;
  /** From glossy black to matt white */
  roughness: Grid<Uint8Array>;
  /** 1 plus the index of the shape at each pixel, or 0 */
  id: Grid<Float32Array>;
  /** The rocks among the shapes, in a row; in a folder, a file for each */
  prototypes: Scene;
}

/** A sector of an endless asteroid field */
export interface BeltParameters {
  preset?: "debris" | "ring";
  /** A 64-bit number or any word (default 1) */
  seed?: number | bigint | string;
  /** Of the smallest and the largest; a lower LOW only adds (0.01 to 1,000,000 m; default 10..1500) */
  rockSize?: Quantities;
  /** Asteroids above --reference-size in a cubic kilometre (0 to 1e15; default 0.25) */
  density?: Quantity;
  /** The size that --density counts from (0.01 to 1,000,000 m; default 100) */
  referenceSize?: Quantity;
  /** The count above a size falls as this power of it (0.1 to 5; default 2.5) */
  sizeSlope?: Quantity;
  /** Usual seconds that one of --reference-size takes to turn; 0 for never (0 to 1e9; default 120) */
  spin?: Quantity;
  /** Different shapes that they share; 0 gives each its own (0 to 4,096; default 24) */
  shapes?: Quantity;
  /** Kind of rock */
  rock?: string | {
    /** A word added to the seed of its shapes (default asteroid) */
    family?: string;
    /** Shade each triangle flat (default false) */
    flat?: boolean;
    /** Proportions, in place of --breadth and --thickness (1e-6 to 1e9; default auto) */
    axes?: Quantities | null;
    /** Middle axis over longest (0.1 to 1; default 0.45..0.95) */
    breadth?: Quantities;
    /** Shortest axis over middle (0.1 to 1; default 0.8..0.98) */
    thickness?: Quantities;
    /** From notched and hollowed to solid (0 to 1; default 0.7) */
    chunkiness?: Quantity;
    /** From cubic to spherical (0 to 1; default 0.6) */
    roundness?: Quantity;
    /** Axiom and four rules, as a report prints them, in place of evolution */
    genome?: string;
    /** Collapse the skeleton towards its centre (default true) */
    implode?: boolean;
    /** Wears the skeleton and rounds the edges (0 to 1; default 0.7) */
    erosion?: Quantity;
    /** How the skeleton is covered (default chipped) */
    skin?: "chipped" | "classic";
    /** How it rests; floating puts the pivot at the centre of mass (default floating) */
    pose?: "lying" | "standing" | "floating";
    /** How the main faces lie (default irregular) */
    jointing?: "blocky" | "columnar" | "irregular";
    /** Corners knocked off (0 to 200; default 10) */
    chips?: Quantity;
    /** Shell-shaped flakes struck from edges (0 to 200; default 8) */
    scars?: Quantity;
    /** Slabs spalled from faces (0 to 200; default 0) */
    ledges?: Quantity;
    /** Depth of the small planes of a rough break (0 to 1; default 0.12) */
    facets?: Quantity;
    /** Depth of lumps and grain (0 to 1; default 0.55) */
    roughness?: Quantity;
    /** Draws detail out along the bedding (0 to 1; default 0) */
    foliation?: Quantity;
    /** How far soft beds have weathered back (0 to 1; default 0) */
    strata?: Quantity;
    /** Fraction of the stone that is cracked (0 to 1; default 0) */
    cracks?: Quantity;
    /** From a few gas bubbles to a honeycomb (0 to 1; default 0) */
    pits?: Quantity;
    /** Distance between pits, as a fraction of the rock's width (0.005 to 0.3; default 0.03) */
    pitSize?: Quantity;
    /** How densely impacts lie (0 to 1; default 0.7) */
    craters?: Quantity;
    /** How deep a waist, or how high a ridge round the equator (0 to 1; default 0.85) */
    lobes?: Quantity;
    /** Of the fresh stone (default #7d7a76) */
    color?: string;
    /** Of its mottles and bands (default #686563) */
    secondColor?: string;
    /** Colour that weathering leaves (default #59534d) */
    stain?: string;
    /** How much colours differ from rock to rock (0 to 1; default 0.35) */
    variety?: Quantity;
    /** Contrast between crystals (0 to 1; default 0.1) */
    speckle?: Quantity;
    /** Size of crystals, as a fraction of the rock's width (0.001 to 0.1; default 0.004) */
    grain?: Quantity;
    /** From mottles to bands along the bedding (0 to 1; default 0) */
    banding?: Quantity;
    /** How often pale veins cross it (0 to 1; default 0) */
    veins?: Quantity;
    /** How stained its old faces are (0 to 1; default 0.5) */
    weathering?: Quantity;
    /** How much has grown on it (0 to 1; default 0) */
    lichen?: Quantity;
    /** From dull to polished (0 to 1; default 0) */
    gloss?: Quantity;
    /** Fraction of it that is metallic ore (0 to 1; default 0) */
    metal?: Quantity;
    /** Kilograms a cubic metre, for mass and inertia (1 to 100,000; default 1900) */
    density?: Quantity;
  };
  /** The sector's lowest corner (-1e13 to 1e13 m; default 0,0,0) */
  origin?: Quantities;
  /** Of the sector (0.001 to 1e10 m; default 5000x5000x5000) */
  size?: Quantities;
  /** An id: the mesh and preview then show that one alone, with a radius of 1 (from 0; default auto) */
  asteroid?: Quantity | null;
  /** Most triangles in each level of detail, finest first (20 to 200,000; default 6000,800,120,20) */
  triangles?: Quantities;
  /** Width of the textures: 0 for none, or at least 64 (0 to 8,192; default 512) */
  pixels?: Quantity;
  /** Shape the files for one engine, and write what to type into it (default none) */
  target?: "none" | "unity" | "unreal" | "godot" | "blender" | "web" | "print";
  /** Samples along a side of each of the engine's terrain tiles (2 to 65,537; default auto) */
  tileSamples?: Quantity | null;
  /** With --target print, the longest side, such as 15cm (0.005 to 5 m; default 0.1) */
  printSize?: Quantity;
}

export interface BeltLayers {
  /** Each asteroid's shape, place and id */
  placements: Placements;
  /** Each id's spin about X, Y and Z, in radians a second */
  spins: Table;
  /** The asteroids as instances of a few meshes */
  mesh: Scene;
  /** The shapes that they share, in a row; in a folder, a file for each */
  prototypes: Scene;
  /** A ray-traced picture from within */
  preview: Grid<Uint8Array>;
}

export interface Generators {
  terrain: { parameters: TerrainParameters; layers: TerrainLayers };
  planet: { parameters: PlanetParameters; layers: PlanetLayers };
  rock: { parameters: RockParameters; layers: RockLayers };
  plant: { parameters: PlantParameters; layers: PlantLayers };
  pile: { parameters: PileParameters; layers: PileLayers };
  fill: { parameters: FillParameters; layers: FillLayers };
  belt: { parameters: BeltParameters; layers: BeltLayers };
}
