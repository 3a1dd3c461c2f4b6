"""Reads, shared by pages, the API, commands and embeds."""
