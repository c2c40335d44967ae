// Loads a tileset, runs the code that moves it, and prints where Cesium then has its middle, its east and its north.
// Usage: node move_in_cesium.js CESIUM_FOLDER TILESET_JSON CODE
const fs = require("fs");

const [folder, path, code] = process.argv.slice(2);
const Cesium = require(folder);

function placeOf(tile, x, y) {
  const point = Cesium.Matrix4.multiplyByPoint(tile.computedTransform, new Cesium.Cartesian3(x, y, 0), new Cesium.Cartesian3());
  const { longitude, latitude, height } = Cesium.Cartographic.fromCartesian(point);
  return [Cesium.Math.toDegrees(longitude), Cesium.Math.toDegrees(latitude), height];
}

Cesium.Cesium3DTileset.loadJson = async () => JSON.parse(fs.readFileSync(path));
Cesium.Cesium3DTileset.fromUrl(`file://${path}`).then((tileset) => {
  new Function("Cesium", "tileset", code)(Cesium, tileset);
  // As drawing a frame does.
  tileset.root.updateTransform(tileset.modelMatrix);
  const tile = tileset.root;
  console.log(JSON.stringify({ middle: placeOf(tile, 0, 0), east: placeOf(tile, 1000, 0), north: placeOf(tile, 0, 1000) }));
});
