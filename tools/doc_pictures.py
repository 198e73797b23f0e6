#!/usr/bin/env python3
"""Runs the commands that the docs show under their pictures, and so remakes docs/pictures. Run `make docs`."""

import re
import shlex
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SHOWN = re.compile(r"\(pictures/([\w.-]+)\)<br>`judder render ([^`]+)`")


def main() -> None:
    pictures = ROOT / "docs/pictures"
    pictures.mkdir(exist_ok=True)
    for page in sorted((ROOT / "docs").glob("*.md")):
        for name, arguments in SHOWN.findall(page.read_text()):
            subprocess.run([ROOT / "build/judder", "render", "--scale", "1", "-o", pictures / name,
                            *shlex.split(arguments)], cwd=ROOT / "build/demos", check=True)


if __name__ == "__main__":
    main()
