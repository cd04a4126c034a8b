"""The example's task, with a mock model that shows the lamp whatever it is asked for."""

from inspect_ai import Task, task, task_with
from inspect_ai.model import ModelOutput, ModelUsage, get_model

import inspect_task

LAMP = '<!doctype html><html lang="en"><title>Lamp</title><main><h1>Lamp</h1><p>$39.49</p></main></html>'


@task
def mocked() -> Task:
    output = ModelOutput.from_content("mockllm", LAMP)
    output.usage = ModelUsage()  # or Inspect downloads a tokenizer to count with
    return task_with(inspect_task.products(), model=get_model("mockllm/model", custom_outputs=[output, output]))
