"""Reads. Everything public starts from `Edition.objects.published()`."""

from lab.selectors.finding import search

__all__ = ["search"]
