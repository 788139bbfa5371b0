"""The ladder's settings. The defaults are those of Greg Courter's article, where it gives one."""

from pydantic import BaseModel, ConfigDict, Field


class LadderSettings(BaseModel):
    """Each field is also one of the host's settings, under the same name."""

    model_config = ConfigDict(frozen=True)

    ladder_reach_divisor: int = Field(4, ge=1)  # rule 2
    ladder_reach_least: int = Field(5, ge=1)
    ladder_fall_divisor: int = Field(4, ge=1)  # rule 3
    ladder_fall_most: int = Field(5, ge=1)
    ladder_match_months: int = Field(3, ge=1, le=120)  # rule 4
    ladder_turn_days: int = Field(2, ge=1, le=30)  # rule 8
    ladder_honours: int = Field(3, ge=0)  # rule 13
    ladder_idle_months: int = Field(2, ge=1, le=120)  # rule 16
    ladder_drop_divisor: int = Field(4, ge=1)  # rule 20
    ladder_drop_most: int = Field(10, ge=1)
    ladder_drop_months: int = Field(6, ge=1, le=120)
