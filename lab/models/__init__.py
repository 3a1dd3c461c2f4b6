from lab.models.editions import Address, Edition, Tag
from lab.models.glossary import Term
from lab.models.images import Image
from lab.models.posts import Post, Revision, Shipped, State

__all__ = ["Address", "Edition", "Image", "Post", "Revision", "Shipped", "State", "Tag", "Term"]
