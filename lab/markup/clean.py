"""The last line of defence: only these elements and attributes reach a page."""

import nh3

TEXT = "p br hr em strong s code pre blockquote ul ol li a img figure figcaption sup section div span"
STRUCTURE = "h2 h3 h4 h5 h6 table thead tbody tr th td"
MATHS = (
    "math mrow mi mn mo ms mtext mspace msub msup msubsup mfrac msqrt mroot mover munder munderover "
    "mtable mtr mtd mstyle mpadded mphantom menclose"
)
MATHS_ATTRIBUTES = (
    "display displaystyle scriptlevel mathvariant stretchy fence form separator accent accentunder largeop "
    "movablelimits lspace rspace minsize maxsize width height depth linethickness columnalign notation"
)
ATTRIBUTES = {
    "a": "href title id class aria-label",
    "img": "src alt title width height loading",
    "ol": "start class",
    "div": "class tabindex role aria-label data-embed",
    "span": "class data-embed",
    "h2 h3 h4 h5 h6 li": "id",
    "th td section sup hr": "class",
    MATHS: MATHS_ATTRIBUTES,
}

clean = nh3.Cleaner(
    tags=set(f"{TEXT} {STRUCTURE} {MATHS}".split()),
    attributes={tag: set(names.split()) for tags, names in ATTRIBUTES.items() for tag in tags.split()},
    url_schemes={"http", "https", "mailto"},
    link_rel=None,
).clean
