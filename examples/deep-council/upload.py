"""Saves uploads. It has bugs on purpose, for the council to find."""

import subprocess
from pathlib import Path

UPLOADS = Path("uploads")


def save(name: str, data: bytes) -> Path:
    target = UPLOADS / name
    target.write_bytes(data)
    subprocess.run(f"convert {target} -resize 200 {target}.thumb.png", shell=True)
    return target
