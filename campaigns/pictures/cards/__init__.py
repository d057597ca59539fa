"""Pictures to be sent elsewhere: laid out as SVG that needs no page, and turned into PNG."""
