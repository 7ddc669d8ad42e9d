"""The host with no server: the application in Pyodide, and the builder of the static site.

Python runs in two workers. `application` answers the pages in one, and `searches` does its slow
work in the other. Their scripts are in `pages/static/device/`.
"""
