"""The Devil's Brigade: Monte la Difensa and The Saddle, by Rob Genadio."""
