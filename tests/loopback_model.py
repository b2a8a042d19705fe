"""An OpenAI-compatible chat server on loopback, whose replies a test scripts."""

import json
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Endpoint:
    """Set `reply` to a text or a function of the prompt, or `error` to (status, code, message)."""

    def __init__(self):
        self.reply = "Nothing was scripted."
        self.error = None
        self.finish_reason = "stop"
        self.pause = 0.0  # seconds between streamed pieces
        self.requests = []
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.endpoint = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=[0.02], daemon=True).start()

    @property
    def prompts(self):
        return [_prompt(request["body"]) for request in self.requests]

    def close(self):
        self._server.shutdown()
        self._server.server_close()


def _prompt(body):
    return "\n".join(message["content"] for message in body["messages"])


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        endpoint = self.server.endpoint
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        endpoint.requests.append({"body": body, "key": self.headers["Authorization"]})
        if endpoint.error:
            status, code, message = endpoint.error
            return self._send_json(status, {"error": {"code": code, "message": message}})
        text = endpoint.reply(_prompt(body)) if callable(endpoint.reply) else endpoint.reply
        if not body.get("stream"):
            message = {"role": "assistant", "content": text}
            choice = {"index": 0, "message": message, "finish_reason": endpoint.finish_reason}
            return self._send_json(200, {"id": "1", "model": body["model"], "choices": [choice]})
        self.send_response(200)
        self.send_header("Content-Type", "text/event-stream")
        self.end_headers()
        try:
            for start in range(0, len(text), 5):
                self._send_chunk({"role": "assistant", "content": text[start : start + 5]}, None)
                time.sleep(endpoint.pause)
            if endpoint.finish_reason:
                self._send_chunk({}, endpoint.finish_reason)
                self.wfile.write(b"data: [DONE]\n\n")
        except ConnectionError:
            pass  # the client stopped listening
        return None

    def _send_chunk(self, delta, finish_reason):
        choice = {"index": 0, "delta": delta, "finish_reason": finish_reason}
        chunk = {"id": "1", "object": "chat.completion.chunk", "model": "m", "choices": [choice]}
        self.wfile.write(f"data: {json.dumps(chunk)}\n\n".encode())

    def _send_json(self, status, value):
        data = json.dumps(value).encode()
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass
