"""Times the product as its users reach it. docs/benchmarks.md has the method."""
