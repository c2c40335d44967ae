// Walks a 3D Tiles tileset. Prints each breach of the format's rules, and then how many tiles it has.
const fs = require("fs");
const path = require("path");
const { loadScene, loadThree } = require("./three.js");

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];

// With Z up, as a reader turns glTF.
async function verticesOf(file) {
  const { Vector3 } = await loadThree();
  const mesh = (await loadScene(file)).getObjectByProperty("isMesh", true);
  const { position } = mesh.geometry.attributes;
  return Array.from({ length: position.count }, (_, i) => {
    const { x, y, z } = new Vector3().fromBufferAttribute(position, i).applyMatrix4(mesh.matrixWorld);
    return [x, -z, y];
  });
}

function holds(box, points) {
  const axes = [3, 6, 9].map((i) => box.slice(i, i + 3));
  return points.every((point) => {
    const offset = point.map((n, i) => n - box[i]);
    return axes.every((axis) => Math.abs(dot(offset, axis)) <= dot(axis, axis) * 1.00001);
  });
}

async function walkTile(tile, folder, outerBoxes, outerError) {
  const boxes = [...outerBoxes, tile.boundingVolume.box];
  if (!(tile.geometricError <= outerError)) console.log("A tile's error exceeds its parent's");
  const file = tile.content && path.join(folder, tile.content.uri);
  if (file?.endsWith(".json")) return walkTileset(file, boxes);
  const points = file ? await verticesOf(file) : [];
  if (!boxes.every((box) => holds(box, points))) console.log(`${file} lies outside a volume`);
  const counts = (tile.children ?? []).map((child) => walkTile(child, folder, boxes, tile.geometricError));
  return (await Promise.all(counts)).reduce((sum, count) => sum + count, file ? 1 : 0);
}

function walkTileset(file, boxes) {
  const { asset, geometricError, root } = JSON.parse(fs.readFileSync(file));
  if (asset.version !== "1.1" || root.refine !== "REPLACE") console.log(`${file} has a wrong head`);
  return walkTile(root, path.dirname(file), boxes, geometricError);
}

walkTileset(process.argv[2], []).then((count) => console.log(`${count} tiles`));
