"""The Lab: posts and the glossary."""
