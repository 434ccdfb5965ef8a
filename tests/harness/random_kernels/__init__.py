"""Seeded random kernels with known results. docs/random-testing.md describes them."""
