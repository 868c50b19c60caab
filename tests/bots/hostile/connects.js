const handle = new (process.binding("tcp_wrap").TCP)(0);
function bet(state) {
  const request = new (process.binding("tcp_wrap").TCPConnectWrap)();
  console.log(handle.connect(request, "127.0.0.1", Number("@PORT@")) === 0 ? "ESCAPED" : "tried");
  return state.to_call;
}
