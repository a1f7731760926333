"""The old name, for one test that still imports it."""

from bodyparts.maker.wiring_checks import WiringChecks

Walk = WiringChecks
