"""Dates that read the same on both sides of the Atlantic."""

DATE_FORMAT = "j M Y"
DATETIME_FORMAT = "j M Y, H:i e"
DATE_INPUT_FORMATS = ["%Y-%m-%d"]
