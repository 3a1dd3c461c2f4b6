"""The built-in posts and glossary."""

from lab.content.installing import install

__all__ = ["install"]
