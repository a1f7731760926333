"""The `[wifi]` section of the settings."""

from typing import Annotated

from msgspec import Meta, Struct


class WifiSettings(Struct, frozen=True):
    enabled: Annotated[
        bool,
        Meta(description="Start a hotspot when no known network is found, and let the GM choose the network."),
    ] = True
