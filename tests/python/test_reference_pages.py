"""The manual has every public function, command and option, and no dead name or link."""

import re

from harness import REPOSITORY, tenon

# Where a command's options may be described, besides cli.md.
COMMAND_PAGES = {
    "build": ["vision-options.md"],
    "serve": ["serving.md", "vision-options.md"],
    "trtexec": ["trtexec.md"],
    "verify": ["yolovision.md"],
    "vision": ["vision.md", "vision-options.md", "yolovision.md"],
    "yolovision": ["yolovision.md", "vision-options.md"],
}
C_PAGES = [
    "c-api.md",
    "c-functions.md",
    "callbacks.md",
    "guide.md",
    "layers.md",
    "vision-library.md",
]
HEADERS = "".join(path.read_text() for path in REPOSITORY.glob("include/tenon/*.h"))


def read(*pages):
    return "".join((REPOSITORY / "docs" / page).read_text() for page in pages)


def test_every_function_is_listed():
    """If this fails, add the function to docs/c-functions.md."""
    layers = re.findall(r"`(\w+)`", read("layers.md").split("## TensorRT's layers")[1])
    listed = {*re.findall(r"\w+", read("c-functions.md")), *(f"tn_add_{name}" for name in layers)}
    functions = set(re.findall(r"^TN_API[^(]*?(\w+)\(", HEADERS, re.M))
    assert "tn_engine_open" in functions
    assert functions - listed == set()


def test_every_c_name_in_the_manual_exists():
    named = set(re.findall(r"\b(?:tn|TN)_\w*[^\W_]\b", read(*C_PAGES)))
    assert named - set(re.findall(r"\w+", HEADERS)) == set()


def test_every_command_and_option_is_described():
    commands = re.findall(r"^  (\w+)  ", tenon("--help").stdout, re.M)
    assert "doctor" in commands
    missing = [command for command in commands if f"`tenon {command}" not in read("cli.md")]
    for command in commands:
        named = re.findall(r"--[\w-]+", read("cli.md", *COMMAND_PAGES.get(command, [])))
        options = re.findall(r"^  (?:-\w, )?(--[\w-]+)", tenon(command, "--help").stdout, re.M)
        missing += [f"{command} {option}" for option in options if option not in named]
    assert missing == []


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_leads_somewhere():
    broken = []
    for page in [*REPOSITORY.glob("*.md"), *REPOSITORY.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", prose(page)):
            target = page.parent / path if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.name}: {path}#{anchor}")
    assert broken == []
