"""What a Ray actor needs to share its node."""

from dataclasses import replace

import ray

from ..config import Config


def worker_config(config: Config | None) -> Config:
    """Unless the config says otherwise, takes one thread for each CPU that Ray gave this actor."""
    config = config or Config()
    if config.threads or not ray.is_initialized():
        return config
    context = ray.get_runtime_context()
    if context.get_actor_id() is None:
        return config
    return replace(config, threads=max(int(context.get_assigned_resources().get("CPU", 1)), 1))
