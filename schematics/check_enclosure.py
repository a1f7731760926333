"""The slow checks of the enclosure: `python -m schematics.check_enclosure`. It leaves the STL files behind."""

import sys
from collections import Counter

from schematics import ROOT, jobs, shopping
from schematics.enclosure import plates, solids
from schematics.enclosure.scad import BOARDS, BUILDS, Model, is_printed
from schematics.tools import ToolError


def unpack(model: Model) -> list[str]:
    """Takes the printed pieces from the committed plates, so that what is checked is what a maker prints."""
    faults = []
    found = Counter[str]()
    for plate, pieces in plates.committed().items():
        faults += plates.faults(plate, pieces)
        for name, shape, _ in pieces:
            found[name] += 1
            shape.export(model.path(name))
            model.exported.add(model.path(name))
    if found != Counter(model.pieces()):
        faults.append("the plates do not hold the robot's pieces")
    return faults


def check(model: Model) -> list[str]:
    if faults := unpack(model):
        return faults
    model.export(item.name for build in BUILDS for item in (*model.layout(*build), *model.keep_clear(*build)))
    for build in BUILDS:
        layout = model.layout(*build)
        faults += solids.clashes(model, layout)
        faults += solids.clashes(model, [*(i for i in layout if is_printed(i.name)), *model.keep_clear(*build)])
    for board in BOARDS:
        faults += solids.lead_faults(model, board, {label: 10 * cm for label, cm in shopping.LEAD_CM.items()})
    for part, *_ in model.facts["faces"]:
        faults += solids.face_faults(model, part)
    faults += solids.beam_faults(model) + solids.lamp_faults(model) + solids.tower_faults(model)
    print(f"The tower's narrowest gap is {solids.narrowest_gap(model):.1f} mm.")
    return list(dict.fromkeys(faults))


def main() -> None:
    if not next(job for job in jobs.jobs() if job.name == "plates").is_fresh():
        sys.exit("The plates are out of date. Run `python -m schematics` first.")
    model = Model()
    try:
        faults = check(model)
    except ToolError as error:
        sys.exit(str(error))
    if faults:
        sys.exit("\n".join(f"Fault: {fault}." for fault in faults))
    print(f"No faults. The STL files are in {model.folder.relative_to(ROOT)}.")


if __name__ == "__main__":
    main()
