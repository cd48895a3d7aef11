"""The service as a WSGI application: `POST /assess`, `POST /prove`, and a page at `/`."""

from __future__ import annotations

import logging
import threading
import traceback
from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from flask import Flask, Response, jsonify, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import exceptions as http
from werkzeug.datastructures import MultiDict

from nnl_allennlp.errors import InputError
from nnl_allennlp.files.assessment_rows import read_request
from nnl_allennlp.files.json_rows import json_row
from nnl_allennlp.serving.limits import Limits
from nnl_allennlp.serving.page import form_page, read_form, report_page

if TYPE_CHECKING:
    from nnl_allennlp import Reasoner

logger = logging.getLogger(__name__)


class _Json(DefaultJSONProvider):
    sort_keys = False


def make_app(reasoner: Reasoner, limits: Limits, hosts: Collection[str] = ()) -> Flask:
    """With `hosts`, it answers only under those names, which no other site's page can have."""
    service = _Service(reasoner, limits, hosts)
    app = Flask(__name__, static_folder=None, template_folder=".")
    app.json = _Json(app)
    app.config.update(MAX_CONTENT_LENGTH=limits.body_bytes, MAX_FORM_MEMORY_SIZE=limits.body_bytes)
    app.before_request(service.check_sender)
    app.post("/assess")(service.assess)
    app.post("/prove")(service.prove)
    app.route("/", methods=["GET", "POST"])(service.page)
    app.register_error_handler(Exception, service.refuse)
    return app


class _Service:
    def __init__(self, reasoner: Reasoner, limits: Limits, hosts: Collection[str]) -> None:
        self._reasoner, self._limits, self._hosts = reasoner, limits, hosts
        self._places = threading.BoundedSemaphore(limits.queue)

    def check_sender(self) -> None:
        """Any page that the user visits could otherwise make their browser send us work."""
        if self._hosts and urlsplit(f"//{request.host}").hostname not in self._hosts:
            raise http.Forbidden(f"this service answers only as {' or '.join(self._hosts)}")
        if request.origin and urlsplit(request.origin).netloc != request.host:
            raise http.Forbidden("this service takes no request from another site's page")

    def assess(self) -> Response:
        return jsonify(self._assess(_json_body()))

    def prove(self) -> Response:
        cells = _json_body()
        self._check_length(cells.get("hypothesis"), "hypothesis")
        with self._place_in_queue():
            [answer] = self._reasoner.prove_all([cells])
        if "error" in answer:
            raise InputError(answer["error"])
        return jsonify(answer)

    def page(self) -> str:
        cells = read_form(request.form)
        return report_page(cells, self._assess(cells)) if request.form else form_page(cells)

    def refuse(self, error: Exception) -> tuple[Response | str, int, dict[str, str]]:
        status, message = self._explain(error)
        headers = {"Retry-After": "1"} if status == http.TooManyRequests.code else {}
        if request.endpoint != "page":
            return jsonify(error=message), status, headers
        is_unread = isinstance(error, http.RequestEntityTooLarge)
        return (
            form_page(read_form(MultiDict() if is_unread else request.form), message),
            status,
            headers,
        )

    def _assess(self, cells: Mapping[str, Any]) -> dict[str, Any]:
        asked = read_request(cells)
        self._check_length(asked.answer, "answer")
        with self._place_in_queue():
            assessment = self._reasoner.assess(asked.source, asked.answer, asked.question)
        return assessment if asked.id is None else {"id": asked.id, **assessment}

    def _check_length(self, text: object, role: str) -> None:
        if isinstance(text, str) and len(text) > (limit := self._limits.answer_length):
            raise InputError(
                f"the {role} has more than the limit of {limit:,} characters, and would hold up "
                "every other request; send it in parts, or use `nnl verify`"
            )

    @contextmanager
    def _place_in_queue(self) -> Iterator[None]:
        if not self._places.acquire(blocking=False):
            raise http.TooManyRequests("the queue is full; send the request again in a moment")
        try:
            yield
        finally:
            self._places.release()

    def _explain(self, error: Exception) -> tuple[int, str]:
        match error:
            case InputError():
                return 400, str(error)
            case http.RequestEntityTooLarge():
                limit = self._limits.body_bytes
                return (
                    413,
                    f"the request has more than {limit:,} bytes; send less, or raise --max-bytes",
                )
            case http.NotFound() | http.MethodNotAllowed():
                return error.code, "POST to /assess or /prove, or open / in a browser"
            case http.HTTPException():
                return error.code or 400, str(error.description)
        # An exception's message may quote the request, so only its type and its frames are logged.
        frames = "".join(traceback.format_tb(error.__traceback__))
        logger.error("A request failed with %s:\n%s", type(error).__name__, frames)
        return 500, f"the request failed with {type(error).__name__}; the service's log has more"


def _json_body() -> Mapping[str, Any]:
    """Whatever the content type, since `curl -d` calls everything a form."""
    row = json_row(request.get_data().decode("utf-8", "surrogateescape"))
    if row.problem:
        raise InputError(row.problem)
    return row.cells
