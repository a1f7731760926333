"""The robot's short tunes, for its buzzer and the TV. Each has a twin to see: a face, or the countdown."""

from bodyparts.gamekit import Mood

# Hertz, with 0 for a rest, and milliseconds. The buzzer plays from 220 to 3520 Hz.
Tune = tuple[tuple[int, int], ...]

MOODS: dict[Mood, Tune] = {
    "curious": ((1319, 40),),
    "happy": ((1047, 70), (1568, 120)),
    "proud": ((1047, 70), (1319, 70), (1568, 70), (2093, 160)),
    "worried": ((784, 90), (740, 140)),
    "strained": ((880, 60), (1175, 60), (880, 60), (1175, 60)),
    "hurt": ((659, 110), (523, 200)),
    "dizzy": ((1047, 90), (784, 90), (587, 90), (392, 260)),
    "asleep": ((523, 160), (0, 60), (392, 240)),
    "talking": ((1319, 90), (0, 40), (1319, 90), (1976, 200)),
}
_PIP: Tune = ((1976, 70),)
# By the seconds that are left.
WARNINGS: dict[int, Tune] = {10: ((1568, 70), (0, 70), (1568, 70)), 3: _PIP, 2: _PIP, 1: _PIP, 0: ((988, 600),)}
