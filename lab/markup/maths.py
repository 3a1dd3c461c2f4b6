"""TeX to MathML, which browsers draw with no script."""

import html
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element

from ratings.selectors.rows import Invalid

LONGEST = 2000
FUNCTIONS = ("ln", "log", "exp", "sin", "cos", "tan", "tanh")


def mathml(tex: str, block: bool) -> str:
    if len(tex) > LONGEST:
        raise Invalid(f"A formula has at most {LONGEST:,} characters.")
    try:
        root = convert_to_element(tex, display="block" if block else "inline")
        # The library's own writer unescapes everything, which would turn \text{<b>} into markup.
        for element in root.iter():
            element.text = html.unescape(element.text or "")
            if element.tag == "mi" and element.text in FUNCTIONS:  # or "ln q" runs together
                element.tag, element.attrib = "mo", {"lspace": "0.17em", "rspace": "0.17em"}
        written = ElementTree.tostring(root, encoding="unicode", short_empty_elements=False)
    except Exception:  # it has a dozen errors with no common base, and lets built-in ones through
        raise Invalid("This formula cannot be read. Check its braces.") from None
    for element in root.iter("mi"):
        if len(name := element.text or "") > 1 and name.startswith("\\"):
            raise Invalid(f"There is no command {name}.")
    return written
