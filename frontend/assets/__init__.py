"""The static files as pages load them: bundled, compressed, and at addresses that never go stale.

Every file under /static/ is also at /assets/VERSION/, where VERSION is a digest of them all. There
is no build step, and with DEBUG on, pages load the plain files.
"""
