"""The ladder's settings. The defaults are those of Greg Courter's article, where it gives one."""

from pydantic import BaseModel, ConfigDict, Field


class LadderSettings(BaseModel):
    """Each field is also one of the host's settings, under the same name."""

    model_config = ConfigDict(frozen=True)

    ladder_reach_divisor: int = Field(4, ge=1, description="A player's reach is his rung divided by this (Ladder 2).")
    ladder_reach_least: int = Field(5, ge=1, description="The least reach.")
    ladder_fall_divisor: int = Field(
        4, ge=1, description="A beaten top player falls by the ladder's length divided by this (Ladder 3)."
    )
    ladder_fall_most: int = Field(5, ge=1, description="The most that he falls.")
    ladder_match_months: int = Field(3, ge=1, le=120, description="The time for a match (Ladder 4).")
    ladder_turn_days: int = Field(2, ge=1, le=30, description="The clock of every match (Ladder 8).")
    ladder_honours: int = Field(3, ge=0, description="The places honoured each year, or 0 (Ladder 13).")
    ladder_idle_months: int = Field(
        2, ge=1, le=120, description="After this long without a match, anyone is vulnerable (Ladder 16)."
    )
    ladder_drop_divisor: int = Field(
        4, ge=1, description="An inactive player drops by the ladder's length divided by this (Ladder 20)."
    )
    ladder_drop_most: int = Field(10, ge=1, description="The most that he drops.")
    ladder_drop_months: int = Field(6, ge=1, le=120, description="How often he drops again.")
