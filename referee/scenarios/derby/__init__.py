"""UP FRONT Demo Derby and its Paradrop, by Andrew Maly."""
