"""What a table screen must hold, and where."""

NAMES = ["Ana", "Bartholomew", "Cy", "Dimitra", "Gwen", "George", "Hal", "Ida"]
SCREENS = [{"width": 1024, "height": 768}, {"width": 1920, "height": 1080}]
FAULTS = """() => {
    const part = (id) => document.getElementById(id);
    const scrolls = (each) => each.scrollHeight > each.clientHeight + 1 || each.scrollWidth > each.clientWidth + 1;
    const below = (each) => each && each.getBoundingClientRect().bottom > innerHeight;
    return [
        ...[document.documentElement, part("board"), part("dock")].filter(scrolls).map((each) => `${each.id} scrolls`),
        ...[part("now"), part("dock"), part("press-second")].filter(below).map((each) => `${each.id} is out of sight`),
    ];
}"""
