"""CP-SAT on the Keltis plans, and the Labyrinth plans of one and two turns, under fixtures/cases/rules and short."""

from common import cases


def main() -> None:
    for patterns in ("rules/keltis-*", "short/keltis-*"), ("rules/labyrinth-*", "short/labyrinth-plan[12]-*"):
        results = {case.name: case.run(60, 2, engine="cpsat") for case in cases(*patterns)}
        slowest = max(results, key=lambda name: results[name].seconds)
        proven = sum(result.status == "optimal" for result in results.values())
        print(f"{proven} of {len(results)} proven; the slowest is {slowest}, in {results[slowest].seconds:.1f} s")


if __name__ == "__main__":
    main()
