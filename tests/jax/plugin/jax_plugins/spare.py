"""Registers XLA:CPU again as the platform "spare", the way that an accelerator's plugin would."""

import jax.extend.backend
from jaxlib import xla_client


def initialize():
    jax.extend.backend.register_backend_factory("spare", xla_client.make_cpu_client)
