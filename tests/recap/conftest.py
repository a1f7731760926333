from tests.web.serving import served  # noqa: F401
