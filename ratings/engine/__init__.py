"""The maths: NumPy only, with no Django and no files."""
