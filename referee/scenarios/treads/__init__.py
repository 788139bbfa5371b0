"""The Ogre and Tread to Tread, by Michael Anchors."""
