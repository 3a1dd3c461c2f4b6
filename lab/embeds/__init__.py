"""Tags such as `{{ odds top=8 }}`, which put the models' figures into a post."""
