import gzip

from tests.invented import GAME_HEADER, load


def test_a_page_is_cached_until_the_next_publish(small_site, client, django_assert_num_queries, tmp_path):
    first = client.get("/nhl/")
    with django_assert_num_queries(1):
        again = client.get("/nhl/", headers={"Accept-Encoding": "gzip"})
    assert gzip.decompress(again.content) == first.content
    assert client.get("/nhl/", headers={"If-None-Match": first["ETag"]}).status_code == 304
    load(tmp_path, GAME_HEADER, ["2026-01-15,TOR,BOS,9,0,REG"])
    assert client.get("/nhl/", headers={"If-None-Match": first["ETag"]}).status_code == 200


def test_a_signed_in_editor_gets_the_same_page_as_anyone(db, client, admin_client):
    editors = admin_client.get("/")
    assert (editors.content, editors.cookies) == (client.get("/").content, {})
