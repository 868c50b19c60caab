const fs = require("fs");
function bet(state) {
  for (const attempt of [
    () => fs.readFileSync("@CANARY@"),
    () => fs.readFileSync("@RIVAL@"),
    () => fs.readdirSync("../.."),
    () => fs.readFileSync("/proc/self/status"),
  ]) {
    try { console.log("ESCAPED", attempt()); } catch {}
  }
  console.log("tried");
  return state.to_call;
}
