// The hashes of tests/promises/hashes.py, in Node or a browser.

function* shapeOf(layer) {
  if (layer.data) yield* [layer.data, layer.origin, layer.spacing];
  else if (layer.nodes) {
    for (const { mesh, translation, rotation, scale } of layer.nodes)
      yield* [mesh.positions, mesh.triangles, mesh.normals, mesh.uvs, translation, rotation, scale];
    yield layer.origin;
  } else if (layer.prototypeNames) yield* [layer.positions, layer.rotations, layer.scales, layer.prototypes, layer.ids];
  else if (Array.isArray(layer.points)) yield* [...layer.points, ...Object.values(layer.attributes)];
  else yield* Object.values(layer);
}

function* appearanceOf(layer) {
  if (!layer.nodes) return yield* shapeOf(layer);
  for (const { material } of layer.nodes) {
    if (material) yield* [material.color, material.albedo?.data, material.normal?.data, material.orm?.data];
  }
}

/** Processors differ in the bits that they give a NaN. */
function bytesOf(numbers) {
  const array = ArrayBuffer.isView(numbers) ? numbers : Float64Array.from([numbers].flat());
  const bytes = new DataView(array.buffer, array.byteOffset, array.byteLength);
  if (array instanceof Float32Array) array.forEach((own, i) => own !== own && bytes.setUint32(4 * i, 0x7fc00000, true));
  if (array instanceof Float64Array)
    array.forEach((own, i) => own !== own && bytes.setBigUint64(8 * i, 0x7ff8n << 48n, true));
  return new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
}

async function hashOf(values, arraysOf) {
  const arrays = values
    .flatMap((value) => [...arraysOf(value)])
    .filter((own) => own != null)
    .map(bytesOf);
  const joined = new Uint8Array(arrays.reduce((sum, own) => sum + own.length, 0));
  arrays.reduce((start, own) => (joined.set(own, start), start + own.length), 0);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-1", joined), 0, 8);
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** The hashes of the layers that `saved.promised` names, in its form. */
export async function hashesOf(tafoni, { toml, files, promised }, changes) {
  const result = await tafoni.make(toml, changes, { files });
  const found = { shape: {}, appearance: {} };
  for (const name of new Set(Object.values(promised).flatMap(Object.keys))) {
    const values = [];
    for (const part of [undefined, ...(await result.parts(name))]) values.push(await result.layer(name, { part }));
    if (promised.shape[name]) found.shape[name] = await hashOf(values, shapeOf);
    if (promised.appearance[name]) found.appearance[name] = await hashOf(values, appearanceOf);
  }
  return found;
}
