// Reads GLB files with three.js, which the tests install in build/node.
"use strict";

const fs = require("fs");
const path = require("path");
const { pathToFileURL } = require("url");

const installed = path.join(__dirname, "..", "..", "build", "node", "node_modules", "three");
const load = (file) => import(pathToFileURL(path.join(installed, file)));

exports.loadThree = () => load("build/three.module.js");

exports.loadScene = async (file) => {
    const three = await exports.loadThree();
    const { GLTFLoader } = await load("examples/jsm/loaders/GLTFLoader.js");
    const { MeshoptDecoder } = await load("examples/jsm/libs/meshopt_decoder.module.js");
    // Node has no image decoder.
    const loader = new GLTFLoader().register(() => ({ name: "blank", loadTexture: async () => new three.Texture() }));
    const { scene } = await loader.setMeshoptDecoder(MeshoptDecoder)
        .parseAsync(new Uint8Array(fs.readFileSync(file)).buffer, "");
    scene.updateMatrixWorld();
    return scene;
};
