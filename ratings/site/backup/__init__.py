"""A site's own data as one zip file, which restores into either database and into any later version."""
