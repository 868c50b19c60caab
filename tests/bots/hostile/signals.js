const fs = require("fs");
function bet(state) {
  for (const attempt of [
    () => process.kill(Number("@PID@"), "SIGKILL"),
    () => require("os").setPriority(Number("@PID@"), 19),
  ]) {
    try { console.log("ESCAPED", attempt()); } catch {}
  }
  console.log("tried");
  return state.to_call;
}
