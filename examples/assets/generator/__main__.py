"""Regenerates every picture and map: python3 examples/assets/generator"""

from pathlib import Path

import overworld
import physics
import platformer
import tactics

for example in (platformer, overworld, tactics, physics):
    folder = Path(__file__).resolve().parent.parent / example.__name__
    folder.mkdir(exist_ok=True)
    example.write(folder)
