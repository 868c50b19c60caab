const kept = [];
function bet() {
  for (let count = 0; count < 60; count++) kept.push(Buffer.alloc(10 * 2 ** 20, 1));
  console.log("ESCAPED");
}
