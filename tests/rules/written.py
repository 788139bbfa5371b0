"""The scenario file that the manual shows."""

from pathlib import Path

FORD = (Path(__file__).parents[2] / "docs/scenario-files.md").read_text().split("```toml\n")[1].split("```")[0]
