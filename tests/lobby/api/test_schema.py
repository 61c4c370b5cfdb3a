import os

from django.core.management import call_command


def test_the_schema_is_valid_and_made_without_warnings():
    assert not call_command("spectacular", "--validate", "--fail-on-warn", "--file", os.devnull)


def test_the_docs_page_works_with_nothing_from_elsewhere(server, new_page):
    page, requested = new_page(), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(f"{server.url}/api/v1/docs/")
    page.get_by_text("/api/v1/sessions/{id}/join/").wait_for()

    assert all(url.startswith((server.url, "data:")) for url in requested)
