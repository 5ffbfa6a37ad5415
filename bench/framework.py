"""A style sheet of the size and make of Bootstrap's: 240 kB of variables, a grid, components and utilities."""

from collections.abc import Iterator
from itertools import product
from random import Random

THEMES = "primary secondary success info warning danger light dark".split()
BREAKPOINTS = {"": 0, "-sm": 576, "-md": 768, "-lg": 992, "-xl": 1200, "-xxl": 1400}
SPACES = ["0", ".25rem", ".5rem", "1rem", "1.5rem", "3rem"]
SIDES = {"": [""], "x": ["-left", "-right"], "y": ["-top", "-bottom"], "t": ["-top"], "b": ["-bottom"]}
SIDES |= {"s": ["-left"], "e": ["-right"]}
COMPONENTS = (
    "card alert btn nav navbar modal toast tooltip dropdown accordion pagination list-group form-control".split()
)
PARTS = "header body footer title text link item".split()
KEYWORDS = {
    "d": ("display", "none inline inline-block block table table-row table-cell flex inline-flex"),
    "flex": ("flex-direction", "row column row-reverse column-reverse"),
    "align-items": ("align-items", "flex-start flex-end center baseline stretch"),
    "align-self": ("align-self", "auto flex-start flex-end center baseline stretch"),
    "align-content": ("align-content", "flex-start flex-end center space-between space-around stretch"),
    "float": ("float", "left right none"),
    "order": ("order", "0 1 2 3 4 5"),
}

BASE = """
*,::after,::before{box-sizing:border-box}
body{margin:0;font-family:"Liberation Sans";font-size:var(--f-size);line-height:1.5;color:var(--f-color)}
h1,h2,h3,h4,h5,h6,.h1,.h2,.h3,.h4,.h5,.h6{margin-top:0;margin-bottom:.5rem;font-weight:500;line-height:1.2}
p{margin-top:0;margin-bottom:1rem}table{caption-side:bottom;border-collapse:collapse}th{text-align:inherit}
tbody,td,tfoot,th,thead,tr{border-color:inherit;border-style:solid;border-width:0}
[type=button],[type=reset],[type=submit],button{cursor:pointer}[hidden]{display:none!important}
.container{width:100%;margin-right:auto;margin-left:auto}
.row{--f-gutter:1.5rem;display:flex;flex-wrap:wrap;margin-right:calc(-.5*var(--f-gutter));
margin-left:calc(-.5*var(--f-gutter))}
.row>*{flex-shrink:0;width:100%;max-width:100%;padding-right:calc(var(--f-gutter)*.5);
padding-left:calc(var(--f-gutter)*.5)}
.table{--f-table-bg:transparent;width:100%;margin-bottom:1rem;border-color:var(--f-border)}
.table>:not(caption)>*>*{padding:.5rem;background-color:var(--f-table-bg);border-bottom-width:1px}
.table-sm>:not(caption)>*>*{padding:.25rem}.table-striped>tbody>tr:nth-of-type(odd)>*{--f-table-bg:#f2f2f2}
.table-hover>tbody>tr:hover>*{--f-table-bg:#ececec}
.badge{display:inline-block;padding:.35em .65em;font-size:.75em;line-height:1;color:#fff;border-radius:.375rem}
.fw-bold{font-weight:700!important}
"""


def component(name: str, rng: Random) -> Iterator[str]:
    yield (
        f".{name}{{--f-{name}-x:1rem;--f-{name}-y:.5rem;--f-{name}-bg:#fff;--f-{name}-color:var(--f-color);"
        f"position:relative;color:var(--f-{name}-color);background-color:var(--f-{name}-bg);"
        "border:1px solid var(--f-border);border-radius:var(--f-radius);"
        "transition:color .15s ease-in-out,background-color .15s ease-in-out,border-color .15s ease-in-out}"
    )
    for part in (f".{name}-{part}" for part in PARTS):
        yield f"{part}{{display:block;padding:var(--f-{name}-y) var(--f-{name}-x);text-decoration:none}}"
        yield f"{part}:focus,{part}:hover{{z-index:2;outline:0;box-shadow:0 0 0 .25rem rgba(13,110,253,.25)}}"
        yield f".{name}-flush>{part}:not(:last-child),.{name}-group {part}+{part}{{border-width:0 0 1px}}"
        yield f"{part}.active::after,{part}[aria-current=true]::after{{content:'';margin-left:{rng.choice(SPACES)}}}"
    for theme in THEMES:
        states = (f"--f-{name}-{state}:#{rng.randrange(1 << 24):06x}" for state in ("hover", "active", "focus", "off"))
        yield f".{name}-{theme}{{--f-{name}-bg:var(--f-{theme}-subtle);{';'.join(states)}}}"


def utilities(at: str) -> Iterator[str]:
    for span in range(1, 13):
        share = f"{span / 0.12:.6f}%"
        yield f".col{at}-{span}{{flex:0 0 auto;width:{share}}}.offset{at}-{span}{{margin-left:{share}}}"
    for name, (side, endings), (step, space) in product(("margin", "padding"), SIDES.items(), enumerate(SPACES)):
        yield f".{name[0]}{side}{at}-{step}{{{';'.join(f'{name}{ending}:{space}!important' for ending in endings)}}}"
    for name, (step, space) in product(("gap", "row-gap", "column-gap"), enumerate(SPACES)):
        yield f".{name}{at}-{step}{{{name}:{space}!important}}"
    for prefix, (name, values) in KEYWORDS.items():
        yield from (f".{prefix}{at}-{value}{{{name}:{value}!important}}" for value in values.split())
    yield f".justify-content{at}-between{{justify-content:space-between!important}}"
    yield f".text{at}-end{{text-align:right!important}}.text{at}-center{{text-align:center!important}}"


def assets(rng: Random, scale: int) -> dict[str, bytes]:
    """With a scale, that many sets of components and utilities, of which the documents use the first."""
    colors = {theme: ",".join(str(rng.randrange(40, 180)) for _ in range(3)) for theme in THEMES}
    variables = "".join(
        f"--f-{theme}:rgb({rgb});--f-{theme}-rgb:{rgb};--f-{theme}-subtle:rgba({rgb},.2);"
        f"--f-{theme}-border:rgba({rgb},.5);--f-{theme}-emphasis:rgb({rgb});"
        + "".join(f"--f-{theme}-{shade}00:rgba({rgb},.{shade});" for shade in range(1, 10))
        for theme, rgb in colors.items()
    )
    rules = [f":root{{{variables}--f-size:.8rem;--f-color:#212529;--f-border:#dee2e6;--f-radius:.375rem}}", BASE]
    for suffix in ["", *map(str, range(1, scale))]:
        for name, variant in product(COMPONENTS, ("", "-sm", "-lg")):
            rules += component(name + variant + suffix, rng)
        for at, width in BREAKPOINTS.items():
            rules.append(f"@media (min-width:{width}px){{{''.join(utilities(suffix + at))}}}")
    for theme, (prefix, name) in product(THEMES, {"text": "color", "bg": "background-color"}.items()):
        rules.append(f".{prefix}-{theme}{{--f-alpha:1;{name}:rgba(var(--f-{theme}-rgb),var(--f-alpha))!important}}")
    return {"framework.css": "".join(rules).encode()}
