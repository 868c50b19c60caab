const kept = [];
function bet() {
  for (let count = 0; count < 100; count++) kept.push(new Array(2 ** 20).fill(0.5));
  console.log("ESCAPED");
}
