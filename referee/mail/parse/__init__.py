"""From the bytes of a mail to its sender, headers and text."""
