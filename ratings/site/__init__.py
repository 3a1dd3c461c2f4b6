"""Settings, URLs, entry points, and the pages that join both apps."""
