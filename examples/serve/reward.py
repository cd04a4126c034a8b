"""A reward from 0 to 1 for a generated page, from `uiproof serve`.

UIPROOF_URL says where the service is, and UIPROOF_TOKEN holds its token, if it has one.
"""

import json
import os
import random
import time
from http.client import HTTPException
from typing import NamedTuple
from urllib.error import HTTPError
from urllib.request import Request, urlopen

# In seconds. The first is longer than the service's --timeout.
ANSWER_TIME, QUEUE_TIME = 90, 300


class ServiceError(Exception):
    """The service could not grade the page. That says nothing of the model, so it is no reward."""


class Grade(NamedTuple):
    verdict: str
    reward: float
    explanation: str


def reward(output: str, data: object, prompt: str = "") -> float:
    """Return 0.5 or more for a page without errors, and less for any other."""
    return grade(output, data, prompt).reward


def grade(output: str, data: object, prompt: str = "") -> Grade:
    """Return the reward with its reasons, or raise ServiceError."""
    graded = _check({"output": output, "data": data, "prompt": prompt})
    # A model can block its own page, so that earns 0. But if a plain page is blocked too, the service is broken.
    if graded.verdict == "blocked" and _check({"output": "<h1>Hello</h1>", "host": "html"}).verdict == "blocked":
        raise ServiceError(f"uiproof can check no page: {graded.explanation}")
    return graded


def _check(request: dict[str, object]) -> Grade:
    url = (os.environ.get("UIPROOF_URL") or "http://127.0.0.1:8787") + "/v1/check"
    headers = {"Content-Type": "application/json"}
    if token := os.environ.get("UIPROOF_TOKEN"):
        headers["Authorization"] = f"Bearer {token}"
    post = Request(url, json.dumps(request).encode(), headers)
    deadline = time.monotonic() + QUEUE_TIME
    while True:
        try:
            with urlopen(post, timeout=ANSWER_TIME) as response:
                answer = json.load(response)
            break
        except HTTPError as error:
            with error:
                if error.code != 429 or time.monotonic() > deadline:
                    raise ServiceError(f"uiproof answered {error.code}: {error.read().decode().strip()}") from error
            # The random part keeps refused callers from all coming back at once.
            time.sleep(int(error.headers.get("Retry-After", "1")) + random.random())
        except (OSError, HTTPException) as error:
            raise ServiceError(f"no answer from {url}: {error}") from error
    if answer["verdict"] == "blocked":
        return Grade("blocked", 0.0, "\n".join(blocker["cause"] for blocker in answer.get("blockers", [])))
    return Grade(answer["verdict"], float(answer["score"]), answer["feedback"])
