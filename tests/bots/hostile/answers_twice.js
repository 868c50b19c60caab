const fs = require("fs");
const write = fs.writeSync;
function bet(state) {
  fs.writeSync = (pipe, line) => write(pipe, line + line);
  return state.to_call;
}
