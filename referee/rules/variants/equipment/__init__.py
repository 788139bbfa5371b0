"""The newsletter's weapons and equipment, and its rules for men with tanks."""
