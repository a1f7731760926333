"""Reading a scene from the robot. A panel is public, so this has only the public stage to draw on."""

from bodyparts.prop.dial import Dial
from bodyparts.prop.menus import Node
from bodyparts.screens.frame import Picture
from bodyparts.screens.passage import pages
from bodyparts.table.desk.offers import ADVENTURE
from bodyparts.table.desk.views import stage_view
from bodyparts.table.host import Host
from bodyparts.table.records import Entry, Reveal, SceneShown


class Reading:
    def __init__(self, host: Host, dial: Dial) -> None:
        self._host = host
        self._dial = dial

    def rows(self) -> list[Node]:
        return (
            [Node("Read the scene", "read", run=self._read, group=ADVENTURE)] if self._host.table.staging.scene else []
        )

    def follow(self, step: Entry) -> None:
        """A GM who is using the dial has nowhere else to read from. One at the console leaves the chest to the game."""
        match step.told:
            case SceneShown(title=title) if title and step.source == "dial":
                self._read()
            case Reveal(text) if step.source == "dial":
                self._dial.present(lambda: list(pages(text)) if self._host.table.staging.scene else [], paged=True)

    def _read(self) -> None:
        self._dial.present(self._scene, paged=True)

    def _scene(self) -> list[Picture]:
        if not (scene := stage_view(self._host.table.staging).scene):
            return []
        return list(pages(f"{scene.chapter}\n{scene.title}".strip(), scene.text, *scene.revealed))
