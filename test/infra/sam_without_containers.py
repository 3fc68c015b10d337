"""The real `sam` command, except that a function runs in a Node process instead of a container."""

import json
import os
import subprocess
import sys
from pathlib import Path

from samcli.cli.main import cli
from samcli.commands.local.cli_common.invoke_context import InvokeContext


class NodeRuntime:
    def invoke(self, function, event, *_, stdout, **__):
        variables = {name: str(value) for name, value in function.env_vars.resolve().items()}
        print("container", json.dumps({"architecture": function.architecture, **variables}), file=sys.stderr)
        runtime = Path(__file__).with_name("runtime.mjs")
        result = subprocess.check_output(
            [os.environ["NODE"], runtime],
            input=event,
            text=True,
            cwd=function.code_abs_path,
            env={**variables, "_HANDLER": function.handler},
        )
        stdout.write_str(result)

    def clean_running_containers_and_related_resources(self):
        pass


InvokeContext.lambda_runtime = NodeRuntime()
InvokeContext._get_container_manager = staticmethod(lambda *_: None)
cli(prog_name="sam")
