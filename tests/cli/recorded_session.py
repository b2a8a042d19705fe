"""Runs add, ask, eval and serve in one process, and prints each host that any of them sought."""

import json
import socket
import sys
import threading
import time
import urllib.request

LOOPBACK = ("127.0.0.1", "::1", "localhost")
sought = set()


def record(event, arguments):
    if event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    elif event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    else:
        return
    host = host.decode() if isinstance(host, bytes) else host
    sought.add(host)
    if host not in LOOPBACK:
        raise OSError("this test lets nothing leave the machine")


def main(papers, questions, output):
    sys.addaudithook(record)
    from citewell.rag.privacy import disable_telemetry
    from citewell.ui.cli.entry import citewell

    def run(*arguments):
        citewell.main(list(arguments), standalone_mode=False)

    disable_telemetry()
    run("add", papers)
    run("ask", "What does SnipNet remove?")
    run("eval", questions, "--writer", "quotes", "--output", output)
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    page = threading.Thread(target=run, args=["serve", "--port", str(port)], daemon=True)
    page.start()
    request = urllib.request.Request(
        f"http://127.0.0.1:{port}/api/ask",
        json.dumps({"question": "What is SnipNet?"}).encode(),
        {"Content-Type": "application/json"},
    )
    status = None
    while not status and page.is_alive():
        try:
            urllib.request.urlopen(f"http://127.0.0.1:{port}/").close()
            status = json.load(urllib.request.urlopen(request))["status"]
        except urllib.error.HTTPError:
            raise
        except OSError:
            time.sleep(0.2)
    from langchain_core.tracers.langchain import wait_for_all_tracers

    wait_for_all_tracers()
    print(json.dumps({"status": status, "sought": sorted(sought)}), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
