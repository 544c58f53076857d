import os
import signal

from hypothesis import HealthCheck, settings

os.environ.setdefault("NUMBA_BOUNDSCHECK", "1")  # every test runs the kernels with their indices checked
signal.signal(signal.SIGINT, signal.default_int_handler)  # a shell's background job starts with it ignored


settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
