"""The Chat tab, in Chromium."""

import json
import re
import socket

import pytest
from playwright.sync_api import expect
from web.harness import QUESTION, QUOTE, Held, ask, finished, send

from citewell.rag import Paper

TRUE = "SnipNet reaches 94.8% accuracy on VoiceBench [1]."
FALSE = "SnipNet reaches 99.9% accuracy on ChatterSet [1]."


def copied(button):
    button.click()
    return button.page.evaluate("navigator.clipboard.readText()")


def test_an_answer_is_cited_checked_and_can_be_taken_away(page, model, server):
    model.reply = f"{TRUE} {FALSE}"
    turn = ask(page, QUESTION)
    expect(turn.locator(".answer")).to_contain_text("94.8% accuracy on VoiceBench. [1]")
    expect(turn.locator(".answer")).not_to_contain_text("99.9")
    card = turn.locator(".card")
    expect(card).to_contain_text("Ada Exämple, Bo Sample · ICML 2022 · Deep Learning")
    expect(card.get_by_role("link")).to_have_attribute("href", "https://example.org/prune")

    turn.locator(".cite").press("Enter")
    expect(card.locator("mark.lit")).to_have_text(QUOTE)
    expect(card.locator("mark.lit")).to_be_in_viewport()

    expect(turn.locator(".withheld li")).to_be_hidden()
    turn.get_by_text("1 sentence withheld").click()
    expect(turn.locator(".withheld li")).to_contain_text("does not give the figure 99.9")

    assert "94.8%" in copied(turn.get_by_role("button", name="Copy", exact=True))
    assert copied(card.get_by_role("button", name="BibTeX")).startswith("@inproceedings")
    turn.get_by_text("Export").click()
    with page.expect_download() as download:
        turn.get_by_role("link", name="Markdown").click()
    assert download.value.suggested_filename.endswith("voicebench.md")
    assert "VoiceBench. [1]" in download.value.path().read_text(encoding="utf-8")

    turn.get_by_role("button", name="Poor answer").click()
    expect(page.get_by_text("Saved to")).to_be_visible()
    cases = (server.desk.library.path / "cases.jsonl").read_text(encoding="utf-8")
    assert json.loads(cases)["question"] == QUESTION


def test_a_chat_is_followed_up_reopened_after_a_restart_and_deleted(page, model, server):
    ask(page, "What is BlendKit?")
    model.reply = "BlendKit improves multi-task accuracy by 4.4% on eight vision tasks [1]."
    expect(ask(page, "How much does it improve accuracy?")).to_contain_text("4.4%")
    expect(page).to_have_url(re.compile(r"\?chat=\w+"))

    server.stop()
    server.start()
    expect(ask(page, "Who wrote it?")).to_contain_text("Cy Placeholder")  # with no reload
    page.goto(server.url)
    chat = page.locator("#recent li", has_text="What is BlendKit?")
    chat.get_by_text("What is BlendKit?").click()
    expect(page.locator("#thread .turn")).to_have_count(3)

    chat.get_by_role("button", name="Delete").click()
    page.get_by_role("dialog").get_by_role("button", name="Delete").click()
    expect(chat).to_have_count(0)
    expect(page.locator(".welcome")).to_be_visible()


def test_a_draft_is_marked_and_can_be_stopped_and_retried(page, model, release):
    model.reply = Held(TRUE, release)
    send(page, QUESTION)
    expect(page.locator(".draft")).to_contain_text("not yet checked SnipNet reaches")
    expect(page.locator("#live .card")).to_contain_text("SnipNet")
    page.get_by_role("button", name="Stop").click()
    expect(page.locator("#live .note")).to_contain_text("Stopped")
    expect(page.locator(".draft")).to_have_count(0)

    release.set()
    page.get_by_role("button", name="Retry").click()
    expect(finished(page, 0).locator(".answer")).to_contain_text("94.8%")
    model.reply = "SnipNet reaches 90.7% accuracy on ChatterSet [1]."
    page.get_by_role("button", name="Retry").click()
    expect(page.locator("#thread .answer")).to_contain_text("90.7%")
    expect(page.locator(".turn")).to_have_count(1)


def test_cards_lead_to_a_comparison_a_summary_and_similar_papers(page):
    turn = ask(page, "Survey merging fine-tuned models")
    expect(turn.locator(".theme").first).to_be_visible()
    expect(turn.get_by_role("img", name="2023: 100.0% (1 / 1)")).to_be_visible()
    for place in (0, 1):
        turn.get_by_role("button", name="Compare").nth(place).click()
    page.get_by_label("Extra columns").fill("speed")
    page.get_by_role("button", name="Compare these").click()
    table = finished(page, 1)
    expect(table.locator("thead th")).to_have_text(
        ["Problem", "Method", "Data", "Results", "speed"]
    )
    expect(table.get_by_role("rowheader")).to_have_count(2)

    card = table.locator(".card", has_text="Task Vectors")
    card.get_by_role("button", name="Summarise").click()
    expect(finished(page, 2).locator(".question")).to_contain_text("Summarise Task Vectors")
    card.get_by_role("button", name="Similar").click()
    expect(finished(page, 3).locator(".card").first).to_contain_text("Weight Averaging")


def test_filters_show_apply_and_clear(page):
    page.get_by_role("button", name="Filters").click()
    page.locator("#chat-filters").get_by_label("Author").fill("Di Fictive")
    expect(page.locator("#chat-chips .chip")).to_have_text("Di Fictive")
    turn = ask(page, "Which papers are about merging models?")
    expect(turn.locator(".card")).to_contain_text(["Task Vectors"])
    expect(turn.locator(".scope")).to_contain_text("Filters: Di Fictive")
    page.locator("#chat-chips .chip").click()
    expect(page.locator("#chat-filters").get_by_label("Author")).to_have_value("")
    expect(page.locator("#chat-chips .chip")).to_have_count(0)


def test_a_citation_fetches_its_card_from_a_later_page(page, shelve):
    abstract = "We chart glacier number {} from the air."
    shelve(*(Paper(id=f"g{n}", abstract=abstract.format(n), year=1999) for n in range(12)))
    turn = ask(page, "List the papers from 1999")
    expect(turn.locator(".card")).to_have_count(10)
    turn.get_by_text("and 2 more").click()
    turn.get_by_role("link", name="[12]").click()
    expect(turn.locator(".card.lit .number")).to_have_text("12")


def test_chinese_follows_the_browser_and_pinyin_does_not_send(visit):
    page = visit(locale="zh-CN", viewport={"width": 390, "height": 760})
    expect(page.get_by_role("tab", name="设置")).to_be_in_viewport()
    box = page.locator("#question textarea")
    box.fill("文库里有多少篇论文")
    for kind in ("keydown", "keypress"):
        box.dispatch_event(kind, {"key": "Enter", "isComposing": True})
    turn = ask(page, "SnipNet 的准确率是多少？")
    expect(turn.locator(".question")).to_have_text("SnipNet 的准确率是多少？")
    expect(turn.get_by_text("导出")).to_be_visible()
    assert page.locator("#scroller").evaluate("pane => pane.scrollWidth <= pane.clientWidth")

    page.get_by_role("button", name="切换浅色或深色").click()
    page.get_by_role("button", name="EN", exact=True).click()
    expect(page.get_by_role("tab", name="Settings")).to_be_in_viewport()
    expect(page.locator(".question")).to_have_text("SnipNet 的准确率是多少？")
    expect(page.locator("body")).to_have_class(re.compile("dark"))


def test_planted_markup_stays_text_and_nothing_is_fetched(page, model, shelve):
    with socket.create_server(("127.0.0.1", 0)) as elsewhere:
        url = f"http://127.0.0.1:{elsewhere.getsockname()[1]}/seen.png"
        planted = f'![x]({url}) <img src="{url}"> ${{document.title=1}} {{{{7}}}}'
        typed = "GlacierCut costs $5 and $10, keeps i<j, and fills each <mask> token."
        abstract = f"We propose GlacierCut, which segments ice in $O(n^2)$ time. {typed} {planted}"
        shelve(Paper(id="planted", title=f"GlacierCut: {planted}", abstract=abstract))
        model.reply = f"GlacierCut segments ice [1]. See ![x]({url}) <img src={url}> [1]."
        turn = ask(page, "What does GlacierCut do?")
        expect(turn.locator(".card h3")).to_contain_text(f'![x]({url}) <img src="{url}">')
        expect(turn.locator(".abstract")).to_contain_text(typed)
        expect(turn.locator(".abstract math msup")).to_be_visible()
        expect(turn.locator(f"img:not([alt='']), a[href*='{url}']")).to_have_count(0)
        expect(page).to_have_title("Citewell")

        # Even an image that got past the escaping would be stopped by the policy.
        load = "url => new Promise(done => Object.assign(new Image(), {src: url, onerror: done}))"
        page.evaluate(f"url => ({load})(url).then(() => null)", url)
        elsewhere.setblocking(False)
        with pytest.raises(BlockingIOError):
            elsewhere.accept()


def test_failures_say_what_to_do_and_hide_exceptions(page, server, monkeypatch):
    send(page, "long " * 1001)
    expect(page.get_by_text("up to 5,000 characters")).to_be_visible()

    def broken(*arguments):
        raise RuntimeError("a private detail")

    monkeypatch.setattr(server.desk.assistant(), "stream", broken)
    send(page, QUESTION)
    expect(page.locator("#live .note")).to_contain_text("Something went wrong")
    assert "private detail" not in page.content()


def test_each_login_sees_only_its_own_chats(visit, guarded):
    ada = visit(guarded.url, http_credentials={"username": "ada", "password": "one"})
    file = ask(ada, "Hello").locator(".menu a").first.evaluate("link => link.href")
    expect(ada).to_have_url(re.compile(r"\?chat=\w+"))
    bo = visit(ada.url, http_credentials={"username": "bo", "password": "two"})
    expect(bo.locator("#recent li")).to_have_text("Your chats are kept here.")
    expect(bo.locator(".turn")).to_have_count(0)
    assert (ada.request.get(file).status, bo.request.get(file).status) == (200, 404)

    bo.get_by_role("tab", name="Settings").click()

    bo.get_by_role("button", name="Forget the key").click()
    expect(bo.locator(".toast-body")).to_contain_text("Only the server's first login")
