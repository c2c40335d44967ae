// Usage: node compare_meshes.js A.glb B.glb
// Prints how far the first mesh of one file is from the other's, as JSON: the largest difference in each attribute,
// and whether they have the same triangles.
"use strict";

const { loadScene } = require("./three.js");

function largestDifference(a, b) {
    let largest = 0;
    for (let i = 0; i < a.count; ++i) {
        for (const get of ["getX", "getY", "getZ"].slice(0, a.itemSize))
            largest = Math.max(largest, Math.abs(a[get](i) - b[get](i)));
    }
    return largest;
}

// Each from its least corner, since a codec may turn them.
function trianglesOf({ index: { array } }) {
    return Array.from({ length: array.length / 3 }, (_, i) => {
        const corners = [...array.subarray(3 * i, 3 * i + 3)];
        return [...corners.splice(corners.indexOf(Math.min(...corners))), ...corners];
    }).join();
}

async function main() {
    const scenes = await Promise.all(process.argv.slice(2).map(loadScene));
    const [a, b] = scenes.map((scene) => scene.getObjectByProperty("isMesh", true).geometry);
    const report = { sameTriangles: trianglesOf(a) === trianglesOf(b) };
    for (const name of Object.keys(a.attributes)) report[name] = largestDifference(a.attributes[name], b.attributes[name]);
    console.log(JSON.stringify(report));
}

main();
