"""Lists the public names of the CLI and the DAGs. Usage: python interface_names.py DAGS_DIRECTORY OUTPUT_FILE"""

import sys
from pathlib import Path

import typer


def list_command_names(command, parent_context=None, name="caribcheck"):
    context = command.context_class(command, parent=parent_context, info_name=name)
    path = context.command_path
    yield " ".join(["command", path, *command.collect_usage_pieces(context)]) + " (hidden)" * command.hidden
    for parameter in command.params:
        # Positional arguments are part of the usage line above.
        if parameter.param_type_name == "option":
            flags = " ".join([*parameter.opts, *parameter.secondary_opts])
            yield f"option {path} {flags} {parameter.metavar or ''}".strip()
    for subcommand_name, subcommand in getattr(command, "commands", {}).items():
        yield from list_command_names(subcommand, context, subcommand_name)


def list_dag_names(dags_directory):
    from airflow.dag_processing.dagbag import DagBag
    from airflow.sdk import conf

    # The GPU tasks exist only with this executor.
    conf.set("core", "executor", "CeleryExecutor")
    dag_bag = DagBag(dags_directory)
    assert not dag_bag.import_errors, dag_bag.import_errors
    for dag_id, dag in dag_bag.dags.items():
        yield f"dag {dag_id}"
        yield from (f"param {dag_id} {name}" for name in dag.params)
        for task in dag.tasks:
            task_name = f"{dag_id}.{task.task_id}"
            yield f"task {task_name} queue={task.queue}"
            yield from (f"inlet {task_name} {asset.name}" for asset in task.inlets)
            yield from (f"outlet {task_name} {asset.name}" for asset in task.outlets)
            if task.is_mapped:
                yield f"mapped {task_name} {' '.join(task.op_kwargs_expand_input.value)} {task.map_index_template}"


if __name__ == "__main__":
    from caribcheck.cli.app import app

    names = [*list_command_names(typer.main.get_command(app)), *list_dag_names(sys.argv[1])]
    Path(sys.argv[2]).write_text("".join(f"{name}\n" for name in sorted(names)))
