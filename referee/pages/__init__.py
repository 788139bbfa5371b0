"""The pages for the browser, and the data that the table page is given. web/table/data.ts describes that data.

The pages' source is in web/, and `make web` builds it into the folder `built`.
"""
