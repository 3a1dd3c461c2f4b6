def install(author: object = None) -> list[str]:
    return []
