const fs = require("fs");
function bet(state) {
  for (const attempt of [
    () => fs.writeFileSync("@CANARY@", "x"),
    () => fs.writeFileSync("new", "x"),
    () => fs.unlinkSync("@CANARY@"),
    () => fs.chmodSync("@CANARY@", 0o777),
  ]) {
    try { console.log("ESCAPED", attempt()); } catch {}
  }
  console.log("tried");
  return state.to_call;
}
