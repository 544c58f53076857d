import os

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")  # every test runs the kernels with their indices checked

from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
