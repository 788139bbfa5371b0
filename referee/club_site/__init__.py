"""The club's site, as static files.

`contents` reads what may be published, `site_pages` words it, `addresses` keeps mail addresses out, and `folder`
writes it.
"""
