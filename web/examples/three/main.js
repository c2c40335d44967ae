// Flies over an endless world. Copy this folder into a project, and run: npm install tafoni three vite && npx vite
import { load } from "tafoni";
import * as THREE from "three";

const sky = new THREE.Color(0.62, 0.74, 0.88);
const renderer = new THREE.WebGLRenderer({ antialias: true });
renderer.setClearColor(sky.clone().convertSRGBToLinear());
document.body.append(renderer.domElement);
// The camera stays at the origin and the world moves, since floats are too coarse far away.
const camera = new THREE.PerspectiveCamera(60, 1, 10, 60_000);
camera.lookAt(0, -0.4, -1);
const scene = new THREE.Scene();

const vertexShader = `
  attribute vec3 target;
  uniform vec2 first;
  uniform vec4 weights;
  varying vec2 place;
  varying float away;
  void main() {
    vec2 cell = vec2(gl_VertexID % 129, gl_VertexID / 129);
    vec2 along = (cell - first) / 32.0;
    float weight = mix(mix(weights.x, weights.y, along.x), mix(weights.z, weights.w, along.x), along.y);
    vec4 seen = modelViewMatrix * vec4(mix(target, position, weight), 1.0);
    place = (2.0 * cell + 0.5) / 257.0;
    away = length(seen.xyz);
    gl_Position = projectionMatrix * seen;
  }`;
const fragmentShader = `
  uniform sampler2D colors, normals;
  uniform vec3 sky;
  varying vec2 place;
  varying float away;
  void main() {
    float sun = max(dot(normalize(2.0 * texture2D(normals, place).xyz - 1.0), vec3(-0.6, 0.64, 0.48)), 0.0);
    vec3 lit = texture2D(colors, place).rgb * (0.4 + 0.75 * sun);
    gl_FragColor = vec4(mix(lit, sky, smoothstep(-4000.0, 30000.0, away)), 1.0);
  }`;

/** The triangles of the piece whose first vertex is at this column and row of its tile. */
function indexFrom([column, row]) {
  const corners = Array.from({ length: 32 * 32 }, (_, cell) => 129 * (row + (cell >> 5)) + column + (cell & 31));
  return corners.flatMap((a) => [a, a + 129, a + 1, a + 1, a + 129, a + 130]);
}

function textureOf({ data, width, height }) {
  const filters = { magFilter: THREE.LinearFilter, minFilter: THREE.LinearFilter, needsUpdate: true };
  return Object.assign(new THREE.DataTexture(data, width, height), filters);
}

/** What three.js holds for each tile. */
const uploads = new Map();

function meshOf({ tile, first }) {
  const { meshes, position, target, colors, normals } = uploads.get(tile);
  return (meshes[first] ??= new THREE.Mesh(
    new THREE.BufferGeometry()
      .setAttribute("position", position)
      .setAttribute("target", target)
      .setIndex(indexFrom(first)),
    new THREE.ShaderMaterial({
      vertexShader,
      fragmentShader,
      uniforms: {
        first: { value: first },
        weights: { value: [] },
        colors: { value: colors },
        normals: { value: normals },
        sky: { value: sky },
      },
    }),
  ));
}

function show(frame) {
  for (const tile of frame.added) {
    uploads.set(tile, {
      meshes: {},
      position: new THREE.BufferAttribute(tile.positions.data, 3),
      target: new THREE.BufferAttribute(tile.targets.data, 3),
      colors: textureOf(tile.color),
      normals: textureOf(tile.normal),
    });
  }
  for (const tile of frame.dropped) {
    const { meshes, colors, normals } = uploads.get(tile);
    for (const own of [colors, normals, ...Object.values(meshes).flatMap((mesh) => [mesh.geometry, mesh.material])])
      own.dispose();
    uploads.delete(tile);
  }
  scene.clear();
  for (const piece of frame.pieces.filter((own) => own.inView)) {
    const mesh = meshOf(piece);
    mesh.position.fromArray(piece.tile.origin);
    mesh.material.uniforms.weights.value = piece.weights;
    scene.add(mesh);
  }
}

const tafoni = await load();
const ground = await (await tafoni.terrain({ seed: 1 })).ground();
const streamer = await ground.stream({ horizon: 30_000, error: 3, texel: 3, jump: 8 });
const [x, , z] = ground.info.place;
const eyeAt = (time) => [x, 3600, z + 9000 - 0.15 * time];

renderer.setAnimationLoop((time) => {
  if (renderer.domElement.width !== innerWidth || renderer.domElement.height !== innerHeight) {
    renderer.setSize(innerWidth, innerHeight);
    camera.aspect = innerWidth / innerHeight;
    camera.updateProjectionMatrix();
  }
  scene.position.fromArray(eyeAt(time)).negate();
  renderer.render(scene, camera);
});

// Drawing never waits for this loop.
for (;;) {
  const frame = await streamer.update({
    eye: eyeAt(await new Promise(requestAnimationFrame)),
    forward: camera.getWorldDirection(new THREE.Vector3()).toArray(),
    width: innerWidth,
    height: innerHeight,
  });
  show(frame);
  document.title = frame.coarseness <= 1 ? "An endless world" : "Sharpening";
}
