"""Checks the circuit, then makes again every board, plate, drawing, list and picture that is out of date."""

import sys
from importlib.util import find_spec

if not all(map(find_spec, ("bodyparts", "kiutils", "manifold3d", "schemdraw", "skidl", "trimesh"))):
    sys.exit('Install the drawing libraries first: pip install -e ".[schematics]"')

from schematics import ROOT, files, jobs, stamps
from schematics.circuit import kicad, rules, wiring
from schematics.circuit.boards import BOARDS
from schematics.pcb import budget, designs
from schematics.tools import ToolError, write_text


def main() -> None:
    if sys.argv[1:]:
        sys.exit(f"{__doc__} It takes no arguments.")
    for board in BOARDS:
        circuit = wiring.build(board)
        faults = [*rules.faults(circuit), *kicad.erc(circuit), *rules.overruns(budget.margins(designs.build(), board))]
        if faults:
            sys.exit("\n".join(f"{board}: {fault}" for fault in faults))
    print("The electrical check found no errors.")
    try:
        for job in jobs.jobs():
            if not job.is_fresh():
                print(f"Making the {job.name}", flush=True)
                stamps.record(job.name, job.sources(), job.make())
    except ToolError as error:
        sys.exit(str(error))
    texts = files.drawings_and_lists() | files.netlists()
    for path in files.stale(texts):
        write_text(path, texts[path])
        print(f"Wrote {path.relative_to(ROOT)}")


if __name__ == "__main__":
    main()
