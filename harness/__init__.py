"""Real sites and services, for the tests and the benchmarks. It is not shipped."""
