// Usage: node validate_gltf.js FILE
// Prints the counts of errors and of warnings that Khronos's validator finds, and then one line for each.
"use strict";

const fs = require("fs");
const path = require("path");

const installed = path.join(__dirname, "..", "..", "build", "node");
const validator = require(require.resolve("gltf-validator", { paths: [installed] }));

const WARNING = 1; // Errors are 0; information and hints are higher.

validator.validateBytes(new Uint8Array(fs.readFileSync(process.argv[2]))).then(
  ({ issues }) => {
    console.log(issues.numErrors, issues.numWarnings);
    for (const issue of issues.messages.filter(({ severity }) => severity <= WARNING)) {
      console.log(`${issue.code} ${issue.pointer ?? ""}: ${issue.message}`);
    }
  },
  // The validator rejects what it cannot even recognise as glTF.
  (reason) => console.log(`1 0\n${reason}`),
);
