"""The games as an environment for reinforcement learning. It needs the `rl` extra."""
