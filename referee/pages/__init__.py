"""The pages for the browser. Their source is in web/, and `make web` builds it into the folder `built`."""
