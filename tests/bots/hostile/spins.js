const { Worker } = require("worker_threads");
const started = new Int32Array(new SharedArrayBuffer(4));
const spin = "const { workerData } = require('worker_threads'); workerData[0] = 1; for (;;);";
for (let count = 0; count < 2; count++) new Worker(spin, { eval: true, workerData: started, resourceLimits: { codeRangeSizeMb: 16 } });
while (!Atomics.load(started, 0)) Atomics.wait(started, 0, 0, 10);
function bet(state) {
  return state.to_call;
}
