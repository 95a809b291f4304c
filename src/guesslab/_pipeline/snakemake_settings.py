"""The few places where Snakemake's own behaviour is adjusted, since a profile cannot say it."""

import _thread
import logging
import os
import shlex
import signal
import sys
from collections.abc import Iterable
from typing import Any

from snakemake.utils import available_cpu_count
from snakemake_interface_executor_plugins.executors.real import RealExecutor

from guesslab._base.errors import GuesslabError, suggestion, with_public_urls
from guesslab._terminal.output import warn


def require_hooks(workflow: Any) -> None:
    """They take the lock, and save a user's files from a folder that Snakemake is about to delete."""
    if workflow.execution_settings and workflow.execution_settings.no_hooks:
        raise GuesslabError("guesslab cannot work with Snakemake's --no-hooks")


def refuse_module(workflow: Any) -> None:
    """Its rules would be renamed and moved by a prefix, and the plan knows them by their own names and paths."""
    if workflow.modifier.parent_modifier:
        raise GuesslabError(
            "guesslab cannot be a Snakemake `module`; `include:` its Snakefile, or put your rules in config/rules"
        )


def refuse_touch(workflow: Any) -> None:
    if workflow.touch:
        raise GuesslabError("--touch has no use here: results go by their content, not their dates. Run without it")


def forget_config(workflow: Any) -> None:
    """Snakemake would copy the config, passwords and all, to its log, its report and a cluster's job scripts."""
    sys.argv[:] = map(with_public_urls, sys.argv)
    if any(argument.partition("=")[0] == "--archive" for argument in sys.argv):
        warn("--archive leaves out the config, which may hold a password; `guesslab runs --restore DIR` keeps it")
    workflow.configfiles = []
    workflow.config_settings.config_args = []


def default_to_targets(workflow: Any, targets: list[str], published: Iterable[str]) -> None:
    """Snakemake's default target is one rule, and its command line reaches the workflow only after the Snakefile."""
    prepare = workflow._prepare_dag

    def prepare_with_targets(*arguments: Any, **options: Any) -> None:
        if not workflow.dag_settings.targets:
            for target in targets:
                path = os.path.relpath(target)
                if not any(rule.name == target or rule.is_producer(path) for rule in workflow.rules):
                    known = [*(rule.name for rule in workflow.rules), *(f"results/{file}" for file in published)]
                    problem = f"'{target}' is no rule, and no rule makes such a file.{suggestion(target, known)}"
                    raise SystemExit(f"error: targets: {problem}")
            workflow.dag_settings.targets = frozenset(targets)
        prepare(*arguments, **options)

    if targets != ["all"]:  # a Snakefile that includes ours keeps its own default
        workflow._prepare_dag = prepare_with_targets


def default_to_all_cores(workflow: Any) -> None:
    """`cores: all` in the workflow's profile would override `-j 1` and the user's own profile."""
    resources = workflow.resource_settings
    if resources.cores is None and resources.nodes is None:
        resources.cores = workflow.global_resources["_cores"] = available_cpu_count()


def prepare_cluster_jobs(workflow: Any) -> None:
    """They follow the saved plan, so must not read a config file that may have changed since."""
    if not workflow.local_exec:
        workflow.config_settings.configfiles = []


def schedule_only_when_a_job_ends(workflow: Any) -> None:
    """Under a limit on jobs a second, each finished job makes Snakemake choose again every second until the run ends.

    That soon takes a tenth of a core. The default limit is for clusters; one machine never starts so many.
    """
    limit = workflow.scheduler.job_rate_limiter
    if workflow.local_exec and limit and limit.max_jobs >= 100 * limit.timespan:
        workflow.scheduler.job_rate_limiter = None


def stop_on_any_sigterm(workflow: Any) -> None:
    """Snakemake's handler waits for a lock that the code it interrupts may hold, and then the run never ends.

    That is common under `make`, which passes on a signal that the whole group has had already.
    `threading` is no use here, as it takes locks too.
    """
    signal.signal(signal.SIGTERM, lambda *_: _thread.start_new_thread(workflow.scheduler.exit_gracefully, ()))


def start_python_safely() -> None:
    """Executors paste the interpreter's path into a job unquoted, and without -P a project's random.py would win.

    A job's own Snakemake does the same for Slurm's job step, so every process calls this.
    """
    plain = RealExecutor.format_job_exec

    def format_job_exec(executor: Any, job: Any) -> str:
        python = executor.get_python_executable()
        return str(plain(executor, job)).replace(f"{python} -m snakemake", f"{shlex.quote(python)} -P -m snakemake", 1)

    RealExecutor.format_job_exec = format_job_exec


def hush(workflow: Any) -> bool:
    """Keep the account of each job off the screen, unless -p or --verbose asks for it. Its log file has it all."""
    settings = workflow.output_settings
    if settings.printshellcmds or settings.verbose:
        return False
    for handler in workflow.logger_manager.logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.setLevel(logging.WARNING)
    return True
