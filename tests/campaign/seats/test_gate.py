"""Keys, hosts, origins and limits."""

import re

import pytest
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient

from powerpatch.base.errors import Refusal
from powerpatch.web.access import security
from powerpatch.web.access.addresses import NetworkReach, read_public_url
from powerpatch.web.access.request_limits import USUAL_BODY, RateLimit
from powerpatch.web.app import create_app
from powerpatch.web.session import Session
from tests.campaign.seats.tables import Table, refusal
from tests.serving import GM_KEY

GM = {"Authorization": f"Bearer {GM_KEY}"}
PUBLIC = "https://table.example"
SEAT_PAGES = {"/live", "/play", "/play/builder", "/tv", "/api/me", "/api/fight", "/api/log"}
SEAT_PAGES |= {"/play/news", "/play/notes", "/api/notes"}
SEAT_PAGES |= {"/help", "/help/tables", "/help/term", "/help/terms"}
ABOUT_THE_SEAT_ITSELF = {
    "/play/builder/withdraw",
    "/help/tables",
    "/play/builder",
    "/play/withdraw",
}


def every_route(table):
    """Each method and path, filled in so as to be about Ann."""
    values = {"who": table.id_of("Ann"), "id": table.ids["Ann"], "kind": "next", "name": "evade"}
    routes = [
        (method, re.sub(r"{(\w+)[^}]*}", lambda m: values.get(m[1], "x"), route.path))
        for route in iter_route_contexts(table.client.app.routes)
        for method in sorted(route.methods or ())
    ]
    assert len(routes) > 60
    return [r for r in routes if r[1] not in ("/healthz", "/openapi.json", "/static/x")]


def visitor(campaign, reach=None, base_url="http://127.0.0.1"):
    app = create_app(Session(campaign, GM_KEY, reach))
    return TestClient(app, base_url=base_url, follow_redirects=False)


def test_every_route_turns_away_no_key_a_wrong_key_and_a_revoked_key(table):
    table.client.post(f"/seats/{table.ids['Ann']}/revoke")
    table.client.post(f"/seats/{table.ids['Bo']}/remove")
    before = table.campaign.database.version()
    ways = [{"Authorization": ""}, {"Authorization": f"Bearer {GM_KEY[:-1]}"}]
    ways += [{"Authorization": f"Bearer {table.ann.key}"}]
    ways += [{"Authorization": "", "Cookie": f"powerpatch_seat_default={table.bo.key}"}]
    for method, path in every_route(table):
        for headers in ways:
            response = table.client.request(method, path, headers=headers)
            assert response.status_code == 401, (method, path, headers)
    assert table.campaign.database.version() == before


def test_on_every_route_the_wrong_players_key_does_nothing_for_the_one_whose_turn_it_is(table):
    table.shoot("Ann")
    (offer,) = table.ann.fight()["questions"]
    number, before = offer["number"], table.client.get("/api/log").json()
    bodies = {"/api/answer": {"answers": {number: "yes"}}, "/api/reroll": {"entry": 1, "number": 0}}
    form = {str(number): "yes", "entry": "1", "number": "0"}
    for method, path in every_route(table):
        if path in ("/events", "/play/builder/save"):  # endless, and needs a hero
            continue
        if path.startswith("/play/notes/"):  # they change only the seat's own notes
            continue
        if method == "GET" and path.startswith("/play/chronicle"):  # every seat may read it
            continue
        body = {"json": bodies.get(path, {})} if path.startswith("/api/") else {}
        body = {"data": form} if path in ("/play/answer", "/play/reroll") else body
        own = path in (SEAT_PAGES if method == "GET" else ABOUT_THE_SEAT_ITSELF)
        response = table.bo.request(method, path, **body)
        assert response.status_code == (200 if own else 403), (method, path, response.text)
    assert table.client.get("/api/log").json() == before


def test_only_health_the_api_document_and_static_files_are_open(campaign):
    anyone = visitor(campaign)
    for path in ("/healthz", "/openapi.json", "/static/style.css", "/static/live.js"):
        assert anyone.get(path).status_code == 200
    for path in ("/docs", "/nowhere", "/healthz/", "/static", "/playground"):
        assert anyone.get(path).status_code == 401
    assert anyone.get("/static/%2e%2e/templates/base.html").status_code == 404


def test_a_link_is_traded_for_a_cookie_and_a_gm_who_tries_one_stays_the_gm(campaign):
    table, browser = Table(campaign).with_fight(), visitor(campaign)
    joined = browser.get(f"/play?key={table.ann.key}")
    assert (joined.status_code, joined.headers["location"]) == (303, "/play")
    assert re.search("HttpOnly.*SameSite=lax", joined.headers["set-cookie"])
    assert browser.get("/fight").status_code == 403
    assert browser.get("/", headers={"Accept": "text/html"}).headers["location"] == "/play"
    browser.get(f"/?key={GM_KEY}")
    assert browser.get("/fight").status_code == 200
    assert "Your turn, Ann!" in browser.get("/play").text


def test_a_seats_key_opens_only_its_own_campaign(table, tmp_path):
    with type(table.campaign)(tmp_path / "other.powerpatch", create=True) as other:
        table.client.app.state.session.campaign = other
        assert table.ann.get("/play").status_code == 401
        table.client.app.state.session.campaign = table.campaign
    assert table.ann.get("/play").status_code == 200


@pytest.mark.parametrize(
    ("host", "local", "lan", "proxied"),
    [
        ("127.0.0.1:8717", True, True, True),
        ("LocalHost:8717", True, True, True),
        ("[::1]:8717", True, True, True),
        ("192.168.1.20:8717", False, True, False),
        ("table.example", False, False, True),
        ("table.example:443", False, False, True),
        ("table.example:8443", False, False, False),
        ("127.0.0.1.rebound.example", False, False, False),
        ("localhost@rebound.example", False, False, False),
        ("", False, False, False),
    ],
)
def test_which_hosts_a_table_answers_to(host, local, lan, proxied):
    reaches = (NetworkReach(), NetworkReach(lan=True), NetworkReach(public_url=PUBLIC))
    assert [reach.allows_host(host) for reach in reaches] == [local, lan, proxied]


def test_another_host_or_origin_is_refused_even_with_the_gms_key(table):
    assert table.client.get("/api/fight", headers={"Host": "rebound.example"}).status_code == 403
    for origin in ("http://other.example", "http://127.0.0.1:1", "null", ""):
        refused = table.client.post("/api/fight/next", json={}, headers={"Origin": origin})
        assert refusal(refused) == (403, "That request came from another site.")
    assert table.client.post("/api/fight/next", headers={"Origin": "http://127.0.0.1"}).is_success


def test_a_public_url_sets_the_links_the_origin_and_a_secure_cookie(campaign):
    table = Table(campaign).with_fight()
    browser = visitor(campaign, NetworkReach(public_url=PUBLIC), PUBLIC)
    page = browser.get("/seats", headers=GM).text
    assert f"{PUBLIC}/play?key={table.ann.key}" in page
    assert f"{PUBLIC}/tv?key={table.tv.key}" in page
    assert "Secure" in browser.get(f"/play?key={table.ann.key}").headers["set-cookie"]
    assert (
        browser.post("/play/do/next", headers={"Origin": "http://table.example"}).status_code == 403
    )
    assert browser.post("/play/do/next", headers={"Origin": PUBLIC}).status_code == 200


def test_a_public_url_is_read_as_a_browser_writes_it():
    assert read_public_url(" HTTPS://Table.Example:443/ ") == PUBLIC
    assert read_public_url("http://bücher.example:8080") == "http://xn--bcher-kva.example:8080"
    for text in ("", "table.example", "ftp://a", "https://a/game", "https://u@a", "http://a:x"):
        with pytest.raises(Refusal, match="will not do for --public-url"):
            read_public_url(text)


def test_every_answer_carries_the_security_headers(table):
    for response in (table.ann.get("/play"), table.ann.get("/fight"), table.ann.get("/api/fight")):
        assert "default-src 'self'" in response.headers["content-security-policy"]
        assert response.headers["cache-control"] == "no-store"


def test_a_large_body_is_refused_whether_or_not_it_declares_its_length(table):
    body = b"text=" + b"a&b=" * (USUAL_BODY.most // 4)
    kinds = {
        "/play/do/next": "application/x-www-form-urlencoded",
        "/api/answer": "application/json",
    }
    for path, kind in kinds.items():
        for content in (body, iter([body])):
            response = table.ann.post(path, content=content, headers={"Content-Type": kind})
            assert refusal(response) == (413, "That request is too large; the limit is 2 MB.")
    assert table.client.post("/campaigns/import", content=body).status_code != 413


def test_a_flood_from_one_seat_slows_nobody_else(campaign, monkeypatch):
    now = [0.0]
    monkeypatch.setattr(security, "RateLimit", lambda **_: RateLimit(3, 1, lambda: now[0]))
    browser = visitor(campaign)
    table = Table(campaign, browser).with_fight()
    assert [table.ann.get("/api/me").status_code for _ in range(4)] == [200, 200, 200, 429]
    assert [browser.get("/api/me").status_code for _ in range(4)] == [401, 401, 401, 429]
    assert table.bo.get("/api/me").status_code == browser.get("/tv", headers=GM).status_code == 200
    now[0] += 1
    assert [table.ann.get("/api/me").status_code for _ in range(2)] == [200, 429]


def test_a_seat_is_not_told_where_the_campaigns_file_was(table):
    path = table.campaign.path
    path.rename(path.with_name("elsewhere"))
    for answer in (table.ann.get("/play/chronicle"), table.ann.post("/play/withdraw")):
        assert answer.status_code == 507
        assert answer.json()["error"].endswith("Tell the GM.") and path.name not in answer.text
    assert path.name in table.client.get("/chronicle").json()["error"]
