import { element } from "./dom.js";

const PING_SECONDS = 15;
const LONGEST_WAIT_SECONDS = 5;

// A socket that comes back by itself. `handlers` has a function for each kind of message, and may have
// `open` and `close`. Returns the function that sends.
export function connect(path, handlers) {
  let socket;
  let heard = true;
  let wait = 0.25;
  const warning = element("p", { className: "notice warning toast", role: "alert" }, "The connection is lost. Reconnecting…");
  const send = (kind, value = null) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify({ kind, value }));

  function open() {
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onopen = () => handlers.open?.();
    socket.onmessage = ({ data }) => {
      const { kind, value } = JSON.parse(data);
      [heard, wait] = [true, 0.25];
      warning.remove();
      handlers[kind]?.(value);
    };
    socket.onclose = retry;
  }

  function retry() {
    socket.onclose = socket.onmessage = null;
    socket.close();
    heard = true;
    if (!warning.isConnected) document.querySelector("main").append(warning);
    handlers.close?.();
    // At a random moment, so that a whole audience does not come back at once.
    setTimeout(open, 1000 * wait * (0.5 + Math.random()));
    wait = Math.min(2 * wait, LONGEST_WAIT_SECONDS);
  }

  setInterval(() => {
    if (socket.readyState !== WebSocket.OPEN) return;
    if (!heard) return retry(); // a lost network need not close a socket
    heard = false;
    send("Seen");
    send("Ping");
  }, 1000 * PING_SECONDS);
  open();
  return send;
}
