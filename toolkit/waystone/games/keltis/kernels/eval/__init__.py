"""What the evaluator's network is shown, and the `expert` policy that chooses by it."""
