"""A command is its public function. Its signature gives its checks, its flags and its part of the reference."""
