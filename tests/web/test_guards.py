"""Who is let in, over plain HTTP."""

from http.cookies import SimpleCookie

from tests.web.served import serving
from tests.world import QUESTION


def test_the_token_buys_a_cookie_that_only_this_server_is_sent(web):
    response = web.get(f"?token={web.token}", Cookie=None)
    cookie = SimpleCookie(response.headers["Set-Cookie"])["councild"]
    assert (response.status, response.headers["Location"]) == (303, web.root)
    assert (cookie["httponly"], cookie["samesite"], cookie["path"]) == (True, "lax", web.root)
    page = web.get()
    assert page.status == 200
    assert web.token not in page.text
    assert "default-src 'none'" in page.headers["Content-Security-Policy"]
    assert "unsafe" not in page.headers["Content-Security-Policy"]


def test_without_the_token_nothing_is_shown_not_even_the_path(world, web):
    world.drop()
    for path in ("/", "", "councils/s", "?token=wrong", "?token=", "?token=%C3%A9%FF"):
        for cookie in (None, "councild=wrong", "councild=", "councild=\xe9"):
            response = web.get(path, Cookie=cookie)
            assert response.status == 403
            assert web.root not in f"{response.headers}{response.text}"


def test_another_host_or_origin_is_refused_even_with_the_token(world, web):
    for host in (f"other.test:{web.port}", "127.0.0.1", f"127.0.0.1.other.test:{web.port}"):
        assert web.get(f"?token={web.token}", Host=host).status == 403
    assert web.get(Host=f"localhost:{web.port}").status == 200
    assert web.get(Origin="http://other.test").status == 403
    for origin in (None, "null", "http://other.test", f"http://127.0.0.1:{web.port + 1}"):
        assert web.post("new", {"question": QUESTION}, Origin=origin).status == 403
    assert web.post("new", {"question": QUESTION}, Cookie=None).status == 403
    assert not (world.project / ".council").exists()


def test_a_body_over_the_limit_is_refused_unread(web):
    assert web.ask("POST", "", **{"Content-Length": str(9 * 2**20)}).status == 413


def test_a_name_reaches_only_a_session_of_this_project(world, web):
    world.drop()
    world.source("CONTEXT.md", "Not a session.")
    for name in ("..", "%2E%2E", "..%2F.council%2Fs", "%00", "%FF", "nothing", "x" * 5000):
        assert web.get(f"councils/{name}").status == 404


def test_each_server_has_its_own_token(world, web):
    with serving(world, world.project) as other:
        assert other.root != web.root
        assert other.get(Cookie=f"councild={web.token}").status == 403


def test_a_port_in_use_and_a_missing_project_are_named(world, web):
    assert f"Port {web.port} cannot be used" in world.cli("web", "--port", web.port, code=2).stderr
    assert "nowhere is not a folder" in world.cli("web", "nowhere", code=2).stderr
