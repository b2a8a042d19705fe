"""The HTTP API and the MCP tools."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from mcp import ClientSession
from mcp.client.streamable_http import streamable_http_client
from web.harness import PATIENCE, QUESTION, QUOTE

OPERATIONS = {"search", "ask", "summarize", "check"}


@pytest.fixture
def post(server):
    with httpx.Client(base_url=f"{server.url}/api/", timeout=PATIENCE) as client:
        yield lambda name, **body: client.post(name, json=body)


def test_search_takes_filters(post):
    reply = post("search", question="model merging", k=3, filters={"years": [[2021, 2021]]})
    assert [hit["paper"]["id"] for hit in reply.json()["hits"]] == ["vectors"]


def test_ask_reads_its_history(post, model):
    model.reply = "SnipNet reaches 94.8% accuracy on VoiceBench [1]."
    answer = post("ask", question="How accurate is it?", history=["What is SnipNet?"]).json()
    assert (answer["status"], answer["writer"]) == ("answered", "openai")
    assert answer["sentences"][0]["citations"] == [{"paper": "prune", "quote": QUOTE}]


def test_summarize_and_check(post):
    assert [paper["id"] for paper in post("summarize", paper="SnipNet").json()["papers"]] == [
        "prune"
    ]
    verdicts = [
        post("check", claim=f"SnipNet reaches {figure} accuracy on VoiceBench.", paper="prune")
        for figure in ("94.8%", "12%")
    ]
    assert [verdict.json()["supported"] for verdict in verdicts] == [True, False]


@pytest.mark.parametrize(
    ("name", "body", "cause"),
    [
        ("ask", {}, "question: Field required"),
        ("ask", {"question": " "}, "is empty"),
        ("ask", {"question": "x" * 5001}, "5,000 characters"),
        ("search", {"question": "x", "k": 0}, "k: "),
        ("search", {"question": "x", "filters": {"venue": ["ACL"]}}, "filters.venue"),
        ("check", {"claim": "It works.", "paper": "nowhere"}, "No paper"),
    ],
)
def test_bad_input_is_named(post, name, body, cause):
    reply = post(name, **body)
    assert reply.status_code == 400
    assert cause in reply.json()["error"]


def test_a_body_that_is_not_json_is_named(server):
    reply = httpx.post(f"{server.url}/api/ask", content="{", timeout=PATIENCE)
    assert reply.status_code == 400
    assert "send a JSON object" in reply.json()["error"]


def test_the_schema_holds_the_four_operations_alone(server):
    schema = httpx.get(f"{server.url}/api/openapi.json", timeout=PATIENCE).json()
    assert set(schema["paths"]) == {f"/api/{name}" for name in OPERATIONS}
    assert "openapi.json" in httpx.get(f"{server.url}/api/ask", timeout=PATIENCE).json()["error"]


def call_tool(url, name, arguments, auth=None):
    async def session():
        async with (
            httpx.AsyncClient(auth=auth, timeout=PATIENCE) as http,
            streamable_http_client(f"{url}/mcp", http_client=http) as (read, write, _),
            ClientSession(read, write) as client,
        ):
            await client.initialize()
            return (await client.list_tools()).tools, await client.call_tool(name, arguments)

    with ThreadPoolExecutor(1) as pool:  # Playwright has this thread's event loop
        return pool.submit(asyncio.run, session()).result()


def test_an_mcp_client_logs_in_lists_the_tools_and_calls_one(guarded):
    arguments = {"question": QUESTION, "k": 1, "filters": {"venues": ["ICML"]}}
    tools, result = call_tool(guarded.url, "search", arguments, ("ada", "one"))
    assert {tool.name for tool in tools if tool.description} == OPERATIONS
    assert result.structuredContent["hits"][0]["paper"]["id"] == "prune"


def test_no_exception_text_reaches_a_program(server, post, monkeypatch):
    def broken(*arguments):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(server.desk.assistant(), "search", broken)
    reply = post("search", question="x")
    _, result = call_tool(server.url, "search", {"question": "x"})
    assert (reply.status_code, result.isError) == (500, True)
    for told in (reply.text, result.content[0].text):
        assert "Something went wrong" in told
        assert "private detail" not in told
