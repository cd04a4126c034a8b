"""The reward as an Inspect scorer, with a task that uses it.

Start `uiproof serve`, and run `inspect eval inspect_task.py --model PROVIDER/NAME`.
"""

import json

from anyio import to_thread
from inspect_ai import Task, task
from inspect_ai.dataset import Sample
from inspect_ai.scorer import Score, Scorer, Target, mean, scorer, stderr
from inspect_ai.solver import TaskState, generate, system_message

from reward import grade


@scorer(metrics=[mean(), stderr()])
def uiproof() -> Scorer:
    """Score an output against the `data` in its sample's metadata. A ServiceError is an error of the sample."""

    async def score(state: TaskState, target: Target) -> Score:
        graded = await to_thread.run_sync(grade, state.output.completion, state.metadata["data"], state.input_text)
        return Score(value=graded.reward, explanation=graded.explanation, metadata={"verdict": graded.verdict})

    return score


@task
def products() -> Task:
    catalogue = [{"name": "Lamp", "price": 39.49}, {"name": "Stool", "price": 58.25}]
    return Task(
        dataset=[Sample(f"Show the product.\n\n{json.dumps(data)}", metadata={"data": data}) for data in catalogue],
        solver=[system_message("Reply with one HTML document that loads no other file."), generate()],
        scorer=uiproof(),
    )
