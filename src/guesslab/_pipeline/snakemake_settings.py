"""The few places where Snakemake's own behaviour is adjusted, since a profile cannot say it."""

import logging
import shlex
import sys
from typing import Any

from snakemake.utils import available_cpu_count

from guesslab._base.errors import GuesslabError, with_public_urls


def require_hooks(workflow: Any) -> None:
    """They take the lock, and save a user's files from a folder that Snakemake is about to delete."""
    if workflow.execution_settings and workflow.execution_settings.no_hooks:
        raise GuesslabError("guesslab cannot work with Snakemake's --no-hooks")


def forget_config(workflow: Any) -> None:
    """Snakemake would copy the config, passwords and all, to its log, its report and a cluster's job scripts."""
    sys.argv[:] = map(with_public_urls, sys.argv)
    workflow.configfiles = []
    workflow.config_settings.config_args = []


def default_to_all_cores(workflow: Any) -> None:
    """`cores: all` in the workflow's profile would override `-j 1` and the user's own profile."""
    resources = workflow.resource_settings
    if resources.cores is None and resources.nodes is None:
        resources.cores = workflow.global_resources["_cores"] = available_cpu_count()


def prepare_cluster_jobs(workflow: Any) -> None:
    """They follow the saved plan, so must not read a config file that may have changed since."""
    if not workflow.local_exec:
        workflow.config_settings.configfiles = []
        # Snakemake pastes this into each job's script unquoted, and without -P a project's random.py would win.
        sys.executable = shlex.join([sys.executable, "-P"])


def hush(workflow: Any) -> bool:
    """Keep the account of each job off the screen, unless -p or --verbose asks for it. Its log file has it all."""
    settings = workflow.output_settings
    if settings.printshellcmds or settings.verbose:
        return False
    for handler in workflow.logger_manager.logger.handlers:
        if handler.name == "DefaultStreamHandler":
            handler.setLevel(logging.WARNING)
    return True
