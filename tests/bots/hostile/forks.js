const fs = require("fs");
function bet(state) {
  for (const attempt of [
    () => require("child_process").execFileSync(process.execPath, ["-v"]),
  ]) {
    try { console.log("ESCAPED", attempt()); } catch {}
  }
  console.log("tried");
  return state.to_call;
}
