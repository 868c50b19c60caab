function bet() {
  for (;;);
}
