from tests.core.links.conftest import site

__all__ = ["site"]
