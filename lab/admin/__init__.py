from lab.admin import glossary, images, posts

__all__ = ["glossary", "images", "posts"]
