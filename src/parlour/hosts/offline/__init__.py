"""The host with no server: the application in Pyodide, and the builder of the static site.

`application` answers the pages in one worker, and `searches` does long work in another. Their
scripts are in `web/`.
"""
