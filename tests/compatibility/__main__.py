"""`python -m tests.compatibility` writes the pins, schemas and pages' types again, after something public was added."""

import argparse

from tests import page_types
from tests.compatibility import fixtures, schemas, surface

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--fixtures", action="store_true", help="Also remake this format's saves, until its release.")
if parser.parse_args().fixtures:
    fixtures.make()
schemas.write()
page_types.write()
now = surface.surface()
for broken in surface.breaches(surface.pinned(), now):
    print(f"BREAKS what was pinned: {broken}")
surface.pin(now)
