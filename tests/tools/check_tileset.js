// Walks a 3D Tiles tileset. Prints each breach of the format's rules, and then how many tiles it has.
const fs = require("fs");
const path = require("path");

const dot = (a, b) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const cross = (a, b) => [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];

function turned(v, q) {
  const t = cross(q, v).map((n) => 2 * n);
  return cross(q, t).map((n, i) => v[i] + q[3] * t[i] + n);
}

// With Z up, as a reader turns glTF.
function verticesOf(file) {
  const bytes = fs.readFileSync(file);
  const length = bytes.readUInt32LE(12);
  const gltf = JSON.parse(bytes.subarray(20, 20 + length));
  const { mesh, rotation = [0, 0, 0, 1], translation = [0, 0, 0] } = gltf.nodes[0];
  const accessor = gltf.accessors[gltf.meshes[mesh].primitives[0].attributes.POSITION];
  const start = 28 + length + (gltf.bufferViews[accessor.bufferView].byteOffset ?? 0);
  return Array.from({ length: accessor.count }, (_, i) => {
    const own = [0, 4, 8].map((offset) => bytes.readFloatLE(start + 12 * i + offset));
    const [x, y, z] = turned(own, rotation).map((n, axis) => n + translation[axis]);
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

function walkTile(tile, folder, outerBoxes, outerError) {
  const boxes = [...outerBoxes, tile.boundingVolume.box];
  if (!(tile.geometricError <= outerError)) console.log("A tile's error exceeds its parent's");
  const file = tile.content && path.join(folder, tile.content.uri);
  if (file?.endsWith(".json")) return walkTileset(file, boxes);
  const points = file ? verticesOf(file) : [];
  if (!boxes.every((box) => holds(box, points))) console.log(`${file} lies outside a volume`);
  const counts = (tile.children ?? []).map((child) => walkTile(child, folder, boxes, tile.geometricError));
  return counts.reduce((sum, count) => sum + count, file ? 1 : 0);
}

function walkTileset(file, boxes) {
  const { asset, geometricError, root } = JSON.parse(fs.readFileSync(file));
  if (asset.version !== "1.1" || root.refine !== "REPLACE") console.log(`${file} has a wrong head`);
  return walkTile(root, path.dirname(file), boxes, geometricError);
}

console.log(`${walkTileset(process.argv[2], [])} tiles`);
