"""Turns off what the dependencies would otherwise report to their makers."""

import os

_SWITCHES = {
    "ANONYMIZED_TELEMETRY": "False",
    "GRADIO_ANALYTICS_ENABLED": "False",
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "ORT_DISABLE_TELEMETRY": "1",
}


def disable_telemetry() -> None:
    """Call before importing a dependency: some read their switch only then."""
    os.environ.update(_SWITCHES)
