// Usage: node load_in_three.js FILE
// Prints what three.js makes of a GLB file, as JSON: its draw calls, and each object's name and first vertex.
"use strict";

const { loadScene, loadThree } = require("./three.js");

async function main() {
    const three = await loadThree();
    const scene = await loadScene(process.argv[2]);
    const report = { draws: 0, objects: [] };
    scene.traverse((mesh) => {
        if (!mesh.isMesh) return;
        report.draws += 1;
        for (let i = 0; i < (mesh.isInstancedMesh ? mesh.count : 1); ++i) {
            const matrix = new three.Matrix4();
            if (mesh.isInstancedMesh) mesh.getMatrixAt(i, matrix);
            const first = new three.Vector3().fromBufferAttribute(mesh.geometry.attributes.position, 0);
            report.objects.push({ name: mesh.name, corner: first.applyMatrix4(matrix).applyMatrix4(mesh.matrixWorld) });
        }
    });
    console.log(JSON.stringify(report));
}

main();
